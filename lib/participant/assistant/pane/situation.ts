import type { TimedEvent } from "@/lib/definitions/events/event";
import { type Code, codeIn, codeLike, type Files, reduceFiles } from "@/lib/definitions/files/files";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { ChatMessage, Situation } from "../requests";
import type { ChatEntry, PaneState } from "./pane";
import { turnText } from "./turns";

/** How far back the edits that a model is told of reach. */
export const RECENT_EDITS_MS = 60_000;

/** A card as the model reads it, in the chat or in a request to merge it. */
export function suggestionMarkdown({ type, title, code, explanation }: Suggestion): string {
  const longestRun = (code?.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const parts = [`${type}: ${title}`, code && `${fence}python\n${code}\n${fence}`, explanation];
  return parts.filter(Boolean).join("\n\n");
}

export function messageText(message: ChatEntry): string {
  if (message.kind === "turn") return turnText(message.turn);
  return message.kind === "suggestion" ? suggestionMarkdown(message.suggestion) : message.text;
}

/** What the pane adds to a request. */
export function paneSituation(pane: PaneState): Pick<Situation, "chat" | "accepted" | "deleted" | "goal"> {
  const named = ({ type, title }: Suggestion): { type: string; title: string } => ({ type, title });
  const chat = pane.messages.map(
    (message): ChatMessage => ({
      id: message.id,
      role: message.kind === "sent" ? "user" : "assistant",
      text: messageText(message),
    }),
  );
  return {
    chat: chat.filter(({ text }) => text !== ""),
    accepted: pane.accepted.map(named),
    deleted: pane.deleted.map(named),
    goal: pane.goal || undefined,
  };
}

/** An attempt's code just before the first event that matches, and never earlier than its first snapshot. */
export function codeBefore(
  events: readonly TimedEvent[],
  attempt: string,
  matches: (event: TimedEvent) => boolean,
): Code {
  let first: Code | undefined;
  let files: Files = {};
  for (const event of events) {
    if (event.attempt !== attempt) continue;
    if (first !== undefined && matches(event)) break;
    if (event.type === "snapshot") first ??= codeIn(event);
    files = reduceFiles(files, event);
  }
  return codeLike(first ?? "", files);
}
