import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { RatedCard } from "./feedback";
import type { PolicyState } from "./state";

const SAME_WORDS = 0.7;
const DELETIONS_OF_A_KIND = 3;

function words(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
}

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / Math.max(1, a.size + b.size - shared);
}

function saysTheSame(card: RatedCard, suggestion: Suggestion): boolean {
  const code = suggestion.code?.replace(/\s+/g, "");
  if (code && code === card.code?.replace(/\s+/g, "")) return true;
  return overlap(words(card.title), words(suggestion.title)) >= SAME_WORDS;
}

function isUnwantedKind(cards: readonly RatedCard[], type: string): boolean {
  const kind = cards.filter((card) => card.type.toLowerCase() === type.toLowerCase());
  const deletions = kind.filter((card) => card.response === "deleted").length;
  return deletions >= DELETIONS_OF_A_KIND && !kind.some((card) => card.response === "used");
}

/** Whether the participant has already turned this suggestion down. */
export function isRepeat({ settings, attempt, cards, flight }: PolicyState, suggestion: Suggestion): boolean {
  // Advice that was unwanted earlier may be just what is needed once a run fails or the participant asks.
  if (flight?.trigger === "request" || flight?.trigger === "error") return false;
  // In another task, the same words are about other code.
  const deleted = cards.filter((card) => card.response === "deleted" && card.attempt === attempt);
  if (deleted.some((card) => saysTheSame(card, suggestion))) return true;
  return settings.situation.learning === "adaptive" && isUnwantedKind(cards, suggestion.type);
}
