import type { Trigger } from "@/lib/definitions/events/types/assistant";
import type { Action, Suggestion } from "@/lib/definitions/study/schema/suggestion";

/** What each response says of a card's worth, from 0 to 1. Having none yet says nothing. */
const WORTH = { deleted: 0, ignored: 0.2, read: 0.6, used: 1 } as const;
export type Response = keyof typeof WORTH;

const CARDS_KEPT = 100;
/** Each older response counts for this share of the one after it, so that a change of mind shows. */
const RECENCY = 0.85;
/** With no evidence, help is as welcome as not. That counts as this many responses. */
const PRIOR = { worth: 0.5, responses: 2 };
const TELLING_LINE = 12;

/** A suggestion that was shown, and what became of it. The cards are the developer model. */
export interface RatedCard {
  id: string;
  attempt: string | null;
  trigger: Trigger;
  action: Action | undefined;
  type: string;
  title: string;
  code: string | null;
  /** Lines that it proposed and the file lacked. */
  newLines: readonly string[];
  response: Response | null;
}

export function withCards(
  cards: readonly RatedCard[],
  shown: readonly Suggestion[],
  context: Pick<RatedCard, "attempt" | "trigger" | "action"> & { code: string },
): RatedCard[] {
  const { attempt, trigger } = context;
  const added = shown.map(({ id, type, title, code, action = context.action }) => {
    const lines = (code ?? "").split("\n").map((line) => line.trim());
    const newLines = lines.filter((line) => line.length >= TELLING_LINE && !context.code.includes(line));
    return { id, attempt, trigger, action, type, title, code, newLines, response: null };
  });
  return [...cards, ...added].slice(-CARDS_KEPT);
}

/** Using a card outranks deleting it, since people tidy away what they have used. */
const RANK: readonly (Response | null)[] = [null, "ignored", "read", "deleted", "used"];

export function withResponse(
  cards: readonly RatedCard[],
  ids: readonly string[],
  response: Response,
): RatedCard[] {
  return cards.map((card) =>
    ids.includes(card.id) && RANK.indexOf(response) > RANK.indexOf(card.response)
      ? { ...card, response }
      : card,
  );
}

/** Of the latest cards, those whose code the participant has since written out themselves. */
export function typedOut(cards: readonly RatedCard[], code: string): string[] {
  return cards
    .slice(-10)
    .filter((card) => card.response !== "used" && card.newLines.some((line) => code.includes(line)))
    .map((card) => card.id);
}

/** How this person has taken the matching cards: 1 with no evidence, towards 0 if badly and 2 if well. */
export function welcome(cards: readonly RatedCard[], matches: (card: RatedCard) => boolean): number {
  let worth = 0;
  let responses = 0;
  for (const card of cards) {
    if (card.response === null || !matches(card)) continue;
    worth = worth * RECENCY + WORTH[card.response];
    responses = responses * RECENCY + 1;
  }
  return (worth + PRIOR.worth * PRIOR.responses) / (responses + PRIOR.responses) / PRIOR.worth;
}
