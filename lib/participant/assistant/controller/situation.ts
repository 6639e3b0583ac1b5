import { mapValues } from "@/lib/base/shared/map-values";
import type { EventOf } from "@/lib/definitions/events/event";
import { type Code, changedFiles, filesOf, textOf } from "@/lib/definitions/files/files";
import type { PageSettings } from "@/lib/definitions/study/schema/condition";
import type { Editor, Workspace } from "@/lib/participant/workspace/workspace";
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
    ...openCode(editor),
    cursor: editor.selection(),
    run: run && { outcome: run.outcome, output: run.output, error: run.error },
    earlierCode: settings.context.recentEdits
      ? asItWas(
          codeBefore(history, attempt, ({ time }) => time > since),
          editor.all(),
        )
      : undefined,
  };
}

export function openCode(editor: Editor): Pick<Situation, "code" | "path" | "files"> {
  const all = editor.all();
  return { code: editor.code(), ...(typeof all === "object" && { path: editor.path(), files: all }) };
}

/** Of a project, only the files that have changed. A new one was empty. */
function asItWas(earlier: Code, now: Code): Code {
  if (typeof earlier === "string") return earlier;
  return mapValues(changedFiles(earlier, filesOf(now)), (_text, path) => textOf(earlier, path));
}
