import { filesOf, MAIN_FILE, textOf } from "@/lib/definitions/files/files";
import type { AgentSettings } from "@/lib/definitions/study/schema/agent";
import { t } from "@/lib/definitions/texts/texts";
import type { LineNote } from "@/lib/participant/workspace/workspace";
import { cardsIn } from "../pane/cards";
import { type PaneState, turnsIn } from "../pane/pane";
import { relocate } from "../prompts/locate-quote";
import type { Parts } from "./parts";

/** Where the agent last read or edited, while its turn lasts. */
export function agentPlace(pane: PaneState): { path: string; line: number } | undefined {
  const turn = turnsIn(pane).find(({ id }) => id === pane.awaitedReply);
  const step = turn?.items.findLast((item) => item.kind === "step" && item.path);
  return step?.kind === "step" && step.path ? { path: step.path, line: step.line ?? 1 } : undefined;
}

/** Keeps the agent's cursor, and its messages, beside the code. Returns a function that takes them away. */
export function showAgentNotes(
  { workspace, store }: Parts,
  { show, anchored }: AgentSettings,
  openCard: (id: string) => void,
): () => void {
  const { editor } = workspace;
  function update(pane: PaneState): void {
    const place = show === "cursor" && agentPlace(pane);
    const messages = cardsIn(anchored ? pane.rows : []).flatMap(
      ({ suggestion: { id, title, evidence } }): LineNote | [] => {
        const cited = evidence.find(({ source }) => source === "code");
        const path = cited?.path ?? MAIN_FILE;
        const code = textOf(filesOf(editor.all()), path);
        const line = cited && (relocate(code, cited)?.startLine ?? cited.startLine);
        return line ? { path, line, text: title, onClick: () => openCard(id) } : [];
      },
    );
    editor.showNotes([...(place ? [{ ...place, text: t("agent.cursor") }] : []), ...messages]);
  }
  if (show !== "cursor" && !anchored) return () => {};
  update(store.getState().pane);
  const unsubscribe = store.subscribe(({ pane }, before) => {
    // Later, so that the editor is not changed in the middle of its own event.
    if (pane !== before.pane) workspace.after(0, () => update(store.getState().pane));
  });
  return () => {
    unsubscribe();
    editor.showNotes([]);
  };
}
