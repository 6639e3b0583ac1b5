import { average } from "@/lib/base/shared/arithmetic";
import { bootstrap, type Interval, interval } from "@/lib/base/shared/bootstrap";
import type { Random } from "@/lib/base/shared/random";

export interface MeasureSettings {
  /** How many of the agent's insights count, from the top. */
  k: number;
  /** The least score that is a hit. */
  hitScore: number;
}

export interface Measures<Value> {
  topScore: Value;
  hitAtK: Value;
  bugsFound: Value;
}

export interface Estimate {
  mean: number;
  /** The 95% interval. Null for a single goal. */
  interval: Interval | null;
}

/** One goal's measures, from a row of scores for each insight in rank order. No insight scores 1. */
export function measure(scores: number[][], { k, hitScore }: MeasureSettings): Measures<number> {
  const top = scores.slice(0, k);
  const bestForBug = (top[0] ?? [1]).map((_, bug) => Math.max(1, ...top.map((row) => row[bug] ?? 1)));
  const found = bestForBug.filter((score) => score >= hitScore).length;
  return {
    topScore: Math.max(...bestForBug),
    hitAtK: found > 0 ? 1 : 0,
    bugsFound: found / bestForBug.length,
  };
}

/** A percentile bootstrap. The values are one for each goal, since a goal's bugs are not independent. */
export function estimate(values: number[], random: Random): Estimate {
  return {
    mean: average(values),
    interval: values.length < 2 ? null : interval(bootstrap(values, average, random)),
  };
}
