import type { EventOf } from "@/lib/definitions/events/event";
import type { PageSettings } from "@/lib/definitions/study/schema/condition";
import type { Workspace } from "@/lib/participant/workspace/workspace";
import type { PaneState } from "../pane/pane";
import { codeBefore, paneSituation, RECENT_EDITS_MS } from "../pane/situation";
import type { Situation } from "../requests";

export function lastRun({ history, attempt }: Workspace): EventOf<"run_finished"> | undefined {
  return history().findLast(
    (event): event is EventOf<"run_finished"> => event.type === "run_finished" && event.attempt === attempt,
  );
}

/** All that a request may tell the model. The server passes on only what the condition allows. */
export function readSituation(workspace: Workspace, settings: PageSettings, pane: PaneState): Situation {
  const { attempt, editor } = workspace;
  const history = workspace.history();
  const run = lastRun(workspace);
  const since = workspace.now() - RECENT_EDITS_MS;
  return {
    ...paneSituation(pane),
    code: editor.code(),
    cursor: editor.selection(),
    run: run && { outcome: run.outcome, output: run.output, error: run.error },
    earlierCode: settings.context.recentEdits
      ? codeBefore(history, attempt, ({ time }) => time > since)
      : undefined,
  };
}
