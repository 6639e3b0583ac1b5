import type { SituationSettings } from "@/lib/definitions/study/schema/suggestions";
import type { Tallies } from "./bootstrap";
import { addTallies, EMPTY_TALLY, MEASURES, type Tally } from "./score";

/** Tuning looks for the best F1 within this share of the timer's interruptions. */
export const INTERRUPTION_SHARE = 0.5;
/** With fewer labelled people, leaving one out leaves too little to tune on. */
export const LEAST_PEOPLE = 3;

export type Weights = Pick<
  SituationSettings,
  "interruptionCost" | "struggleWeight" | "boundaryWeight" | "stallWeight"
>;

const LEVELS = [0, 0.4, 0.8];

/** Every setting that tuning tries. */
export const GRID: Weights[] = [0.6, 0.45, 0.3, 0.15].flatMap((interruptionCost) =>
  LEVELS.flatMap((struggleWeight) =>
    LEVELS.flatMap((boundaryWeight) =>
      LEVELS.map((stallWeight) => ({ interruptionCost, struggleWeight, boundaryWeight, stallWeight })),
    ),
  ),
);

export interface Candidate {
  weights: Weights;
  tallies: Tallies;
}

export interface Tuning {
  /** For each labelled person, the weights chosen on everybody else. */
  heldOut: Map<string, Weights>;
  /** The weights chosen on all labelled people. */
  overall: Weights;
}

/** A function that gives the total over everybody but one person. */
function totalWithout(tallies: Tallies): (person: string | null) => Tally {
  const total = addTallies(tallies.values());
  return (person) =>
    addTallies([total, addTallies([(person !== null && tallies.get(person)) || EMPTY_TALLY], -1)]);
}

/** Leave-one-person-out choice. If no candidate keeps to the timer's cap, the quietest wins. */
export function tune(candidates: Candidate[], timer: Tallies | null): Tuning {
  const totals = candidates.map(({ weights, tallies }) => ({ weights, without: totalWithout(tallies) }));
  const timerWithout = timer && totalWithout(timer);
  const choose = (person: string | null): Weights => {
    const cap = (timerWithout?.(person).interruptions ?? Infinity) * INTERRUPTION_SHARE;
    const ranked = totals.map(({ weights, without }) => {
      const tally = without(person);
      const { interruptions } = tally;
      return { weights, interruptions, merit: interruptions <= cap ? (MEASURES.f1(tally) ?? 0) : -1 };
    });
    const better = (a: (typeof ranked)[number], b: typeof a): typeof a =>
      (b.merit - a.merit || a.interruptions - b.interruptions) > 0 ? b : a;
    return ranked.reduce(better).weights;
  };
  const people = [...(candidates[0]?.tallies.keys() ?? [])];
  return { heldOut: new Map(people.map((person) => [person, choose(person)])), overall: choose(null) };
}
