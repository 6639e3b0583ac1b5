import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";

export interface Card {
  suggestion: Suggestion;
  batch: string;
  shownAt: number;
  open: boolean;
  /** Whether the participant has handled it. Only untouched cards are replaced or expire. */
  touched: boolean;
}

/** The list from top to bottom. A null is a place left empty so that the card being read does not move. */
export type Rows = readonly (Card | null)[];

export function cardsIn(rows: Rows): Card[] {
  return rows.filter((row) => row !== null);
}

/** New cards take the empty places first. So no card that stays changes its place in the list. */
export function addCards(rows: Rows, cards: readonly Card[]): Rows {
  const waiting = [...cards];
  return [...rows.map((row) => row ?? waiting.shift() ?? null), ...waiting];
}

export function removeCards(rows: Rows, ids: readonly string[], keepPlaces = false): Rows {
  const left = rows.map((row) => (row && ids.includes(row.suggestion.id) ? null : row));
  return keepPlaces ? left : cardsIn(left);
}

export function touchCard(rows: Rows, id: string, change: { open?: boolean } = {}): Rows {
  return rows.map((row) => (row?.suggestion.id === id ? { ...row, ...change, touched: true } : row));
}

export function findCard(rows: Rows, id: string): Card | undefined {
  return cardsIn(rows).find((card) => card.suggestion.id === id);
}

type Removal = Extract<ClientEvent, { type: "suggestions_removed" }>;

/** The ids of the cards under the pointer or the keyboard focus. */
export type Held = readonly (string | null)[];

function looseCards(rows: Rows, held: Held): Card[] {
  return cardsIn(rows).filter((card) => !card.touched && !held.includes(card.suggestion.id));
}

function removal(rows: Rows, held: Held, cards: Card[], reason: Removal["reason"]): Removal | null {
  if (cards.length === 0) return null;
  const placesKept = cardsIn(rows).some((card) => card.open || held.includes(card.suggestion.id));
  return {
    type: "suggestions_removed",
    reason,
    suggestions: cards.map((card) => card.suggestion.id),
    placesKept,
  };
}

/** The event that makes way for a new batch, if any card has to go. */
export function replacement(rows: Rows, held: Held = []): Removal | null {
  return removal(rows, held, looseCards(rows, held), "replaced");
}

/** The event that removes the cards shown at or before a moment, if any has to go. */
export function expiry(rows: Rows, shownBy: number, held: Held = []): Removal | null {
  const old = looseCards(rows, held).filter((card) => card.shownAt <= shownBy);
  return removal(rows, held, old, "expired");
}

/** When the card that will expire first was shown; Infinity if none can expire. */
export function oldestShownAt(rows: Rows, held: Held = []): number {
  return Math.min(...looseCards(rows, held).map((card) => card.shownAt));
}
