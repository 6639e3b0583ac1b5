import type { Evidence } from "@/lib/definitions/study/schema/suggestion";
import { relocate } from "../prompts/locate-quote";
import type { Parts } from "./parts";
import { lastRun } from "./situation";

export interface Citations {
  /** False if the cited text is no longer there. */
  highlight(evidence: Evidence): boolean;
  clear(): void;
}

export function createCitations({ workspace, store }: Parts): Citations {
  const { editor } = workspace;
  let marked: Evidence["source"] | null = null;

  /** Called at every keystroke, so it does nothing unless something is marked. */
  function clear(): void {
    if (marked === "code") editor.markLines(null);
    if (marked === "traceback") workspace.markOutput("");
    if (marked === "message") store.setState({ citedMessage: null });
    marked = null;
  }

  function highlight(evidence: Evidence): boolean {
    clear();
    marked = evidence.source;
    if (evidence.source === "traceback") {
      workspace.markOutput(evidence.quote);
      return lastRun(workspace)?.output.some(({ text }) => text.includes(evidence.quote)) ?? false;
    }
    if (evidence.source === "message") {
      const cited = store.getState().pane.messages.find(({ id }) => id === evidence.message);
      store.setState({ citedMessage: cited?.id ?? null });
      return cited !== undefined;
    }
    if (evidence.path && !editor.open(evidence.path)) return false;
    const lines = relocate(editor.code(), evidence) ?? null;
    editor.markLines(lines);
    return lines !== null;
  }

  return { highlight, clear };
}
