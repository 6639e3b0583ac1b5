import pLimit from "p-limit";
import type { PageSettings } from "@/lib/definitions/study/schema/condition";
import { runsCode } from "@/lib/definitions/study/schema/runs-code";
import type { Workspace } from "../workspace";
import { draftStorage } from "./draft-storage";
import { openAttemptLog } from "./open-attempt-log";
import type { Runs } from "./runs";
import type { Session } from "./session";
import type { CodeEditor } from "./track-editor";

const DRAFT_TRIAL_SECONDS = 3;

interface Parts {
  session: Session;
  attempt: string;
  settings: PageSettings;
  editor: CodeEditor;
  runs: Runs;
}

export type PageWorkspace = Workspace & { editor: CodeEditor; session: Session; settings: PageSettings };

export function openWorkspace({ session, attempt, settings, editor, runs }: Parts): PageWorkspace {
  const { draftRunner } = session;
  const { participant } = session.state.getState().view;
  // After a reload there was no instructions page to load it on. `tryCode` loads it again if this fails.
  if (runsCode(settings)) session.loadPython({ drafts: true }).catch(() => undefined);
  // A turn and an investigation can overlap, and a second run would stop the first.
  const oneAtATime = pLimit(1);
  const tryCode: Workspace["tryCode"] = async (code, signal, cause) => {
    if (signal.aborted)
      return { outcome: "stopped", error: null, output: [], truncated: false, durationMs: 0 };
    const { packages, stage } = session.state.getState().view;
    const period = stage.kind === "period" ? stage : undefined;
    signal.addEventListener("abort", draftRunner.stop);
    return draftRunner
      .run(runs.programOf(code, cause ?? "run"), {
        timeLimitSeconds: (cause && period?.runSeconds) || DRAFT_TRIAL_SECONDS,
        packages: period?.attempt.packages ?? packages,
        onOutput: () => undefined,
      })
      .finally(() => signal.removeEventListener("abort", draftRunner.stop));
  };
  return {
    ...openAttemptLog(session, attempt),
    session,
    settings,
    editor,
    drafts: draftStorage(participant, attempt),
    readOnly: editor.project?.options.readOnly ?? {},
    tryCode: (...trial) => oneAtATime(tryCode, ...trial),
    markOutput: (highlight) => runs.state.setState({ highlight }),
  };
}
