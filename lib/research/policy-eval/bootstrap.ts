import { bootstrap, type Interval, interval } from "@/lib/base/shared/bootstrap";
import { seededRandom } from "@/lib/base/shared/random";
import { addTallies, EMPTY_TALLY, type Tally } from "./score";

/** One policy's counts, by person. */
export type Tallies = Map<string, Tally>;

export function addTo(tallies: Tallies, person: string, tally: Tally): void {
  tallies.set(person, addTallies([tallies.get(person) ?? EMPTY_TALLY, tally]));
}

/** Totals for redrawn sets of people. The same people give the same draws, so that policies can be paired. */
export function resample(tallies: Tallies): Tally[] {
  const people = [...tallies].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tally]) => tally);
  return people.length < 2 ? [] : bootstrap(people, addTallies, seededRandom("bootstrap"));
}

export interface Estimate {
  value: number | null;
  interval: Interval | null;
}

/** A measure of two policies over the same people. */
export function paired(a: Tallies, b: Tallies, measure: (a: Tally, b: Tally) => number | null): Estimate {
  const draws = resample(b);
  return {
    value: measure(addTallies(a.values()), addTallies(b.values())),
    interval: interval(resample(a).map((draw, index) => measure(draw, draws[index] ?? EMPTY_TALLY))),
  };
}

export function difference(a: number | null, b: number | null): number | null {
  return a === null || b === null ? null : a - b;
}
