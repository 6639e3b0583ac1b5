import type { PageSettings } from "@/lib/study/schema/condition";
import type { Runs } from "./runs";
import type { Session } from "./session";
import type { CodeEditor, Workspace } from "./workspace";

interface Parts {
  session: Session;
  attempt: string;
  settings: PageSettings;
  editor: CodeEditor;
  runs: Runs;
}

export function openWorkspace({ session, attempt, settings, editor, runs }: Parts): Workspace {
  const { log } = session;
  return {
    attempt,
    session: session.state.getState().view,
    settings,
    api: session.api,
    editor,
    now: () => log.clock.now(),
    newId: () => session.newId(),
    record: (event) => log.record(event, attempt),
    history: () => session.history,
    subscribe: (listener) => log.subscribe(listener),
    trialRunner: { ...session.trialRunner, ready: () => session.loadPython({ trials: true }) },
    highlightOutput: (highlight) => runs.state.setState({ highlight }),
  };
}
