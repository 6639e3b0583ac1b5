import { groupBy } from "@/lib/base/shared/group-by";
import { commonHorizon, type Duration, kaplanMeier, restrictedMean, type Step } from "../statistics/survival";
import type { Observation } from "./outcome";

export interface RestrictedTimes {
  /** In seconds. */
  horizon: number;
  curves: Map<string, Step[]>;
  /** A pseudo-value for each observation. Those of a level average to its restricted mean time. */
  values: number[];
}

/** `longest` is the declared horizon in seconds. It is shortened to where every level's curve is known. */
export function restrictedTimes(rows: Observation[], longest = Infinity): RestrictedTimes {
  const curves = new Map(
    [...groupBy(rows, (row) => row.level)].map(([level, own]) => [level, kaplanMeier(own.map(durationOf))]),
  );
  const horizon = Math.min(longest, commonHorizon([...curves.values()]));
  const means = new Map([...curves].map(([level, curve]) => [level, restrictedMean(curve, horizon)]));
  return {
    horizon,
    curves,
    values: rows.map((row) => means.get(row.level)?.pseudoValue(durationOf(row)) ?? 0),
  };
}

/** The other extreme from censoring: whoever gave up would not have passed by the horizon. */
export function neverPassing(rows: Observation[], horizon: number): Observation[] {
  return rows.map((row) =>
    row.ending === "gave_up" ? { ...row, value: Math.max(row.value, horizon) } : row,
  );
}

function durationOf({ value, ending }: Observation): Duration {
  return { time: value, event: ending === "passed" };
}
