import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";
import type { Trigger } from "@/lib/definitions/events/types/assistant";
import { type Code, codeIn, sameCode } from "@/lib/definitions/files/files";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { addCards, findCard, type Rows, removeCards, touchCard } from "./cards";
import { type AgentChange, changesIn, reduceTurn, type Turn } from "./turns";

export type ChatEntry = { id: string } & (
  | { kind: "sent"; text: string }
  | { kind: "reply"; text: string; outcome: string }
  | { kind: "suggestion"; suggestion: Suggestion }
  | { kind: "turn"; turn: Turn }
);

/** A suggestion or a chat message, as the holder of some code. */
export type Source = Pick<EventOf<"preview_requested">, "source" | "sourceId">;

interface Preview extends Source {
  id: string;
  /** Null until the diff is on screen. In a project, it has only the files that change. */
  code: Code | null;
  /** The model has answered, and the diff waits until the participant asks for it. */
  ready?: boolean;
  /** The participant's version of the code. */
  edited?: Code;
}

/** A preview that the participant edited, and then left without accepting it. */
export type KeptPreview = Source & { id: string; code: Code; edited: Code };

/** What the assistant's pane shows in one attempt. Live pages, reloads, bots and replay all fold it from events. */
export interface PaneState {
  attempt: string;
  messages: readonly ChatEntry[];
  /** The id of the reply being waited for. */
  awaitedReply: string | null;
  rows: Rows;
  awaitedBatch: { id: string; trigger: Trigger } | null;
  /** Why the last batch that the participant asked for brought no cards: nothing_to_add, or a failure's cause. */
  emptyBatch: string | null;
  preview: Preview | null;
  /** At most one for each card or reply. */
  keptPreviews: readonly KeptPreview[];
  /** Why the last preview brought no diff: nothing_to_merge, or a failure's cause. */
  emptyPreview: (Source & { cause: string }) | null;
  /** The cards accepted and deleted so far, which later prompts name. */
  accepted: readonly Suggestion[];
  deleted: readonly Suggestion[];
  goal: string;
  paused: boolean;
  frequency: EventOf<"frequency_set">["frequency"];
}

export function emptyPane(attempt: string): PaneState {
  return {
    attempt,
    messages: [],
    awaitedReply: null,
    rows: [],
    awaitedBatch: null,
    emptyBatch: null,
    preview: null,
    keptPreviews: [],
    emptyPreview: null,
    accepted: [],
    deleted: [],
    goal: "",
    paused: false,
    frequency: "normal",
  };
}

export function turnsIn({ messages }: Pick<PaneState, "messages">): Turn[] {
  return messages.flatMap((message) => (message.kind === "turn" ? message.turn : []));
}

/** The agent's changes that wait for the participant. */
export function waitingChanges(pane: Pick<PaneState, "messages">): AgentChange[] {
  return turnsIn(pane)
    .flatMap(changesIn)
    .filter(({ outcome }) => outcome === null);
}

/** The id of the chat message that answers a question card. */
export function answerId(suggestion: string): string {
  return `${suggestion}-answer`;
}

/** The message with this id, or the card as the message that it would become. */
export function findSource({ messages, rows }: PaneState, id: string): ChatEntry | undefined {
  const suggestion = findCard(rows, id)?.suggestion;
  return suggestion ? { id, kind: "suggestion", suggestion } : messages.find((message) => message.id === id);
}

/** The id of the participant's last message, if its reply failed in a way that asking again could fix. */
export function messageToRetry({ messages, awaitedReply }: PaneState): string | undefined {
  const last = messages.at(-1);
  if (awaitedReply || last?.kind !== "reply" || ["ok", "cancelled", "capped"].includes(last.outcome)) return;
  return messages.findLast((message) => message.kind === "sent")?.id;
}

/** Give it the period's events: pause and frequency outlast an attempt, and the rest starts afresh. */
export function foldPane(attempt: string, events: Iterable<TimedEvent>): PaneState {
  let pane = emptyPane(attempt);
  for (const event of events) pane = reducePane(pane, event);
  return pane;
}

/** Returns the same object for an event that does not concern the pane. */
export function reducePane(pane: PaneState, event: TimedEvent): PaneState {
  if (event.type === "suggestions_paused") return { ...pane, paused: event.paused };
  if (event.type === "frequency_set") return { ...pane, frequency: event.frequency };
  if (event.attempt !== pane.attempt) return pane;
  const change =
    chatChange(pane, event) ??
    turnChange(pane, event) ??
    batchChange(pane, event) ??
    cardChange(pane, event) ??
    previewChange(pane, event);
  return change ? { ...pane, ...change } : pane;
}

type Change = Partial<PaneState> | undefined;

function chatChange({ messages, awaitedReply }: PaneState, event: TimedEvent): Change {
  switch (event.type) {
    case "chat_sent":
      return {
        // The answer to a question card is in the chat already.
        messages: [
          ...messages.filter(({ id }) => id !== event.message),
          { id: event.message, kind: "sent", text: event.text },
        ],
        awaitedReply: event.reply ?? event.message,
      };
    case "chat_retried": {
      const index = messages.findIndex(({ id }) => id === event.message);
      const question = messages[index];
      if (!question) return;
      // A card may have been accepted during the wait. The question goes last, as the model needs it to.
      const since = messages.slice(index + 1).filter(({ kind }) => kind !== "reply");
      return { messages: [...messages.slice(0, index), ...since, question], awaitedReply: event.reply };
    }
    case "chat_replied": {
      // After a takeover, the old page and the new one may both close the same reply.
      if (awaitedReply === null || messages.some(({ id, kind }) => kind === "reply" && id === event.message))
        return;
      const reply: ChatEntry = { id: event.message, kind: "reply", text: event.text, outcome: event.outcome };
      return { messages: [...messages, reply], awaitedReply: null };
    }
    case "chat_cleared":
      return { messages: [], awaitedReply: null };
    case "goal_described":
      return { goal: event.text };
  }
}

function turnChange({ messages }: PaneState, event: TimedEvent): Change {
  if (!event.type.startsWith("agent_") && event.type !== "file_renamed") return;
  if (event.type === "agent_started") {
    const turn = { id: event.turn, items: [], keptAtUndo: null };
    return event.proactive
      ? undefined
      : { messages: [...messages, { id: `${turn.id}-turn`, kind: "turn", turn }] };
  }
  const next = messages.map((message) => {
    const turn = message.kind === "turn" && reduceTurn(message.turn, event);
    return turn && turn !== message.turn ? { ...message, turn } : message;
  });
  return next.some((message, index) => message !== messages[index]) ? { messages: next } : undefined;
}

function batchChange({ rows, awaitedBatch, emptyBatch }: PaneState, event: TimedEvent): Change {
  const ended = (batch: string, why: string | null): Change =>
    awaitedBatch?.id === batch
      ? { awaitedBatch: null, emptyBatch: awaitedBatch.trigger === "request" ? why : null }
      : undefined;
  switch (event.type) {
    case "batch_requested":
      return {
        awaitedBatch: { id: event.batch, trigger: event.trigger },
        ...(event.trigger === "request" && { emptyBatch: null }),
      };
    case "batch_shown": {
      const fresh = { batch: event.batch, shownAt: event.time, open: false, touched: false };
      const cards = event.suggestions.map((suggestion) => ({ suggestion, ...fresh }));
      return { ...ended(event.batch, null), emptyBatch: null, rows: addCards(rows, cards) };
    }
    case "batch_withheld":
      return ended(event.batch, "nothing_to_add");
    case "batch_failed":
      return ended(event.batch, event.cause);
    case "batch_discarded":
      return ended(event.batch, event.reason === "interrupted" ? event.reason : null);
    case "edits":
      return emptyBatch ? { emptyBatch: null } : undefined;
  }
}

function cardChange({ rows, messages, accepted, deleted }: PaneState, event: TimedEvent): Change {
  switch (event.type) {
    case "suggestion_expanded":
    case "suggestion_collapsed":
      return { rows: touchCard(rows, event.suggestion, { open: event.type === "suggestion_expanded" }) };
    case "suggestion_accepted":
    case "question_answered": {
      const suggestion = findCard(rows, event.suggestion)?.suggestion;
      if (!suggestion) return;
      const moved: ChatEntry[] = [{ id: suggestion.id, kind: "suggestion", suggestion }];
      if (event.type === "question_answered")
        moved.push({ id: answerId(suggestion.id), kind: "sent", text: event.text });
      return {
        rows: removeCards(rows, [suggestion.id]),
        messages: [...messages, ...moved],
        accepted: [...accepted, suggestion],
      };
    }
    case "suggestion_deleted": {
      const suggestion = findCard(rows, event.suggestion)?.suggestion;
      return suggestion && { rows: removeCards(rows, [suggestion.id]), deleted: [...deleted, suggestion] };
    }
    case "suggestions_removed":
      return { rows: removeCards(rows, event.suggestions, event.placesKept) };
  }
}

function previewChange({ preview, keptPreviews }: PaneState, event: TimedEvent): Change {
  switch (event.type) {
    case "preview_requested":
      return {
        preview: { id: event.preview, source: event.source, sourceId: event.sourceId, code: null },
        emptyPreview: null,
      };
    case "preview_ready":
      return preview?.id === event.preview ? { preview: { ...preview, ready: true } } : undefined;
    case "preview_shown":
      if (preview?.id !== event.preview) return;
      return { preview: { ...preview, code: codeIn(event), ready: false } };
    case "preview_edited":
      return preview?.id === event.preview ? { preview: { ...preview, edited: codeIn(event) } } : undefined;
    case "preview_closed": {
      if (preview?.id !== event.preview) return;
      const empty = event.outcome === "failed" || event.outcome === "nothing_to_merge";
      const { id, source, sourceId, code, edited = code } = preview;
      const others = keptPreviews.filter((kept) => kept.sourceId !== sourceId);
      const keep =
        event.outcome !== "accepted" && code !== null && edited !== null && !sameCode(edited, code);
      return {
        preview: null,
        keptPreviews: keep ? [...others, { id, source, sourceId, code, edited }] : others,
        emptyPreview: empty ? { source, sourceId, cause: event.cause ?? event.outcome } : null,
      };
    }
  }
}
