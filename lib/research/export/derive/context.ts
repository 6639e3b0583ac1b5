import type { LoggedEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { Row } from "../tables";
import type { Interaction } from "./interaction";

/** The columns that every row about an attempt has. Spread them last: V8 takes 50 times as long to add to a copy. */
export type Owner = Pick<Row<"runs">, "participant_id" | "attempt_id" | "condition" | "mode" | "excluded">;

/** What an attempt's rows are derived from. */
export interface AttemptContext {
  owner: Owner;
  openedAt: number;
  /** Its events by time. A page logs nothing else in the middle of a pack of keystrokes. */
  timeline: readonly LoggedEvent[];
  /** By the event that logged each, in order. */
  interactions: ReadonlyMap<TimedEvent, Interaction>;
  /** The text of the final code that came from a suggestion, reply or completion. */
  textFrom(sourceId: string): string;
}

export function iso(time: number): string {
  return new Date(time).toISOString();
}

export function secondsBetween(from: number, to: number): number {
  return Math.round(to - from) / 1000;
}

export function when(
  { openedAt }: Pick<AttemptContext, "openedAt">,
  time: number,
): { time: string; seconds: number } {
  return { time: iso(time), seconds: secondsBetween(openedAt, time) };
}
