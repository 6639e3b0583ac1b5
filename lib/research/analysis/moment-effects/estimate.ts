import { sum } from "@/lib/base/shared/arithmetic";
import { countOf } from "../statistics/describe";
import { excursionEffect, type Toss } from "../statistics/excursion-effect";
import { tInterval, twoSidedP } from "../statistics/student-t";
import { byParticipant, type Moment } from "./select";

export const MOMENT_OUTCOMES = ["score_gain", "seconds_to_keystroke", "answer"] as const;
export type MomentOutcome = (typeof MOMENT_OUTCOMES)[number];

/** With fewer participants than this on either side, a clustered standard error can be far too small. */
export const ENOUGH_PARTICIPANTS = 10;
/** So can it if fewer outcomes other than zero are expected on the rarer side, as when scores seldom move. */
export const ENOUGH_CHANGES = 10;

export interface Estimate {
  /** Speaking minus silence, in the unit of the outcome's column. */
  estimate: number | null;
  se: number | null;
  df: number | null;
  p: number | null;
  /** 95%. */
  interval: [number, number] | null;
  /** Moments with the outcome, those of them that were assigned to speak, and the people who had any. */
  n: number;
  spoken: number;
  participants: number;
  /** There is too little data to rely on the interval. */
  sparse: boolean;
}

/** The effect of speaking at these randomised moments. */
export function estimateEffect(moments: Moment[], outcome: MomentOutcome): Estimate {
  const measured = moments.filter((row) => row[outcome] !== null);
  // Any control is valid, and so is none. Choosing moments by whether they are scored yet would not be.
  const controlled = measured.every((row) => row.score_before !== null);
  const effect = estimateFromTosses(
    byParticipant(measured).map((own) =>
      own.map((row) => ({
        probability: row.probability,
        assigned: row.assigned,
        control: controlled ? (row.score_before ?? 0) : 0,
        outcome: Number(row[outcome]),
      })),
    ),
  );
  const changes = measured.filter((row) => Number(row[outcome]) !== 0);
  const spoken = sum(changes.map((row) => row.probability));
  return { ...effect, sparse: effect.sparse || Math.min(spoken, changes.length - spoken) < ENOUGH_CHANGES };
}

/** Each list is one participant's, and none is empty. */
export function estimateFromTosses(participants: Toss[][]): Estimate {
  const { estimate = null, test } = excursionEffect(participants) ?? {};
  const tested = estimate !== null && test;
  return {
    estimate,
    se: test?.se ?? null,
    df: test?.df ?? null,
    p: tested ? twoSidedP(estimate / test.se, test.df) : null,
    interval: tested ? tInterval(estimate, test.se, test.df) : null,
    n: sum(participants.map(({ length }) => length)),
    spoken: sum(participants.map((own) => countOf(own, ({ assigned }) => assigned))),
    participants: participants.length,
    sparse: isSparse(participants),
  };
}

export function isSparse(participants: { assigned: boolean }[][]): boolean {
  const having = (side: boolean): number =>
    countOf(participants, (own) => own.some(({ assigned }) => assigned === side));
  return Math.min(having(true), having(false)) < ENOUGH_PARTICIPANTS;
}

/** 1 or −1 where an interval that can be relied on lies wholly above or below zero, and otherwise 0. */
export function direction({ interval, sparse }: Pick<Estimate, "interval" | "sparse">): number {
  return interval && !sparse ? Number(interval[0] > 0) - Number(interval[1] < 0) : 0;
}
