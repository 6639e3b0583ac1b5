import { LIMITS } from "@/lib/base/shared/limits";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { DraftField } from "@/lib/participant/workspace/workspace";
import { answerId, type PaneState, type Source, turnsIn } from "../pane/pane";
import type { AgentChanges } from "./agent-changes";
import type { Chat } from "./chat";
import type { Citations } from "./citations";
import { type AssistantState, clearableCards, type Parts } from "./parts";
import type { Previews } from "./previews";

/** All that a participant can do in the pane. */
export interface Actions {
  chat: Chat;
  previews: Previews;
  agent: AgentChanges;
  approvePlan(): void;
  /** A keystroke in one of the pane's boxes, which now holds this text. Only its time is logged. */
  type(field: DraftField, text: string): void;
  /** Sends what the chat box holds, and empties it. Does nothing if that cannot be sent now. */
  sendMessage(): void;
  /** `wholes` is what the clipboard may hold, if the text is only part of a selection. */
  copied(source: Source, text: string, wholes?: string[]): void;
  suggest(): void;
  toggle(suggestion: string, open: boolean): void;
  accept(suggestion: string): void;
  delete(suggestion: string): void;
  clearAll(): void;
  /** Sends what the card's answer box holds. */
  answer(suggestion: string): void;
  /** False if what is cited is no longer there. */
  openEvidence(suggestion: Suggestion, index: number): boolean;
  /** Names the card under the pointer or the focus, which must stay as it is. */
  hold(by: "pointer" | "focus", suggestion: string | null): void;
  pause(paused: boolean): void;
  setFrequency(frequency: PaneState["frequency"]): void;
  /** Logs the goal as typed, if it has changed. */
  saveGoal(): void;
}

/** With `steers`, a message can be sent while the reply is under way. */
export function canSendMessage({ drafts, pane }: AssistantState, steers: boolean): boolean {
  const text = drafts.message ?? "";
  return (
    text.trim() !== "" && text.length <= LIMITS.messageCharacters && (steers || pane.awaitedReply === null)
  );
}

export function createActions(
  { workspace, settings, store, setDraft }: Parts,
  {
    chat,
    previews,
    agent,
    citations,
    hold,
  }: Pick<Actions, "chat" | "previews" | "agent" | "hold"> & { citations: Citations },
): Actions {
  const record: Parts["workspace"]["record"] = (event) => workspace.record(event);
  const draft = (field: DraftField): string => store.getState().drafts[field] ?? "";
  const awaitingReply = (): boolean => store.getState().pane.awaitedReply !== null;
  return {
    chat,
    previews,
    agent,
    approvePlan() {
      const { awaitedReply, ...pane } = store.getState().pane;
      const last = turnsIn(pane).at(-1)?.items.at(-1);
      if (awaitedReply && last?.kind === "plan" && !last.approved)
        record({ type: "agent_plan_approved", turn: awaitedReply });
    },
    hold,
    type(field, text) {
      setDraft(field, text);
      record({ type: "chat_typed" });
    },
    sendMessage() {
      if (!canSendMessage(store.getState(), Boolean(settings.agent))) return;
      // Leading spaces stay: the message may begin with indented code.
      chat.send(draft("message").trimEnd());
      setDraft("message", undefined);
    },
    copied(source, text, wholes = []) {
      for (const copy of new Set([text, ...wholes])) workspace.editor.noteAssistantCopy(copy);
      record({ type: "code_copied", ...source, text });
    },
    suggest: () => record({ type: "suggest_pressed" }),
    toggle: (suggestion, open) =>
      record({ type: open ? "suggestion_expanded" : "suggestion_collapsed", suggestion }),
    accept: (suggestion) => record({ type: "suggestion_accepted", suggestion }),
    delete(suggestion) {
      citations.clear();
      record({ type: "suggestion_deleted", suggestion });
      setDraft(`answer:${suggestion}`, undefined);
    },
    clearAll() {
      citations.clear();
      const suggestions = clearableCards(store.getState());
      if (suggestions.length > 0) record({ type: "suggestions_removed", reason: "cleared", suggestions });
    },
    answer(suggestion) {
      const text = draft(`answer:${suggestion}`).trim();
      if (text === "" || awaitingReply()) return;
      record({ type: "question_answered", suggestion, text });
      setDraft(`answer:${suggestion}`, undefined);
      if (settings.chat.enabled) chat.send(text, answerId(suggestion));
    },
    openEvidence({ id, evidence }, index) {
      record({ type: "evidence_opened", suggestion: id, index });
      const cited = evidence[index];
      return cited !== undefined && citations.highlight(cited);
    },
    pause: (paused) => record({ type: "suggestions_paused", paused }),
    setFrequency: (frequency) => record({ type: "frequency_set", frequency }),
    saveGoal() {
      const { drafts, pane } = store.getState();
      const text = drafts.goal?.trim() ?? pane.goal;
      if (text !== pane.goal) record({ type: "goal_described", text });
    },
  };
}
