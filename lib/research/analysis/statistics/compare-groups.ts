import { pchisq, pf, ptukey, qtukey } from "lib-r-math.js";
import { average, sum } from "@/lib/base/shared/arithmetic";
import { ALPHA, type Share } from "./describe";

export interface Anova {
  f: number;
  p: number;
  dfBetween: number;
  dfWithin: number;
}

export interface TukeyPair {
  a: string;
  b: string;
  /** The mean of b minus the mean of a. */
  difference: number;
  p: number;
  /** 95%, for all pairs at once. */
  interval: [number, number];
}

export type GroupComparison =
  { anova: Anova; tukey: TukeyPair[] } | { obstacle: "one_group" | "too_few" | "no_variation" };

/** One-way ANOVA and Tukey's HSD, in Kramer's form for unequal groups. Empty groups are ignored. */
export function compareGroups(samples: { name: string; values: number[] }[]): GroupComparison {
  const groups = samples
    .filter(({ values }) => values.length > 0)
    .map(({ name, values }) => ({ name, values, n: values.length, mean: average(values) }));
  const all = groups.flatMap((group) => group.values);
  const dfBetween = groups.length - 1;
  const dfWithin = all.length - groups.length;
  if (dfBetween < 1) return { obstacle: "one_group" };
  // The studentised range is computed from two degrees of freedom up.
  if (dfWithin < 2) return { obstacle: "too_few" };
  if (groups.every(({ values }) => new Set(values).size === 1)) return { obstacle: "no_variation" };

  const grandMean = average(all);
  const within =
    sum(groups.flatMap(({ values, mean }) => values.map((value) => (value - mean) ** 2))) / dfWithin;
  const f = sum(groups.map(({ n, mean }) => n * (mean - grandMean) ** 2)) / dfBetween / within;
  const critical = qtukey(1 - ALPHA, groups.length, dfWithin);
  const tukey = groups.flatMap((a, index) =>
    groups.slice(index + 1).map((b): TukeyPair => {
      const difference = b.mean - a.mean;
      const scale = Math.sqrt((within / 2) * (1 / a.n + 1 / b.n));
      const p = ptukey(Math.abs(difference) / scale, groups.length, dfWithin, 1, false);
      const half = critical * scale;
      return { a: a.name, b: b.name, difference, p, interval: [difference - half, difference + half] };
    }),
  );
  return { anova: { f, p: pf(f, dfBetween, dfWithin, undefined, false), dfBetween, dfWithin }, tukey };
}

export interface ChiSquare {
  chiSquare: number;
  df: number;
  p: number;
}

/** Pearson's test that the shares are equal. Null where a cell expects under 5, as the test then misleads. */
export function compareShares(shares: Share[]): ChiSquare | null {
  const groups = shares.filter(({ n }) => n > 0);
  if (groups.length < 2) return null;
  const pooled = sum(groups.map(({ count }) => count)) / sum(groups.map(({ n }) => n));
  if (groups.some(({ n }) => n * Math.min(pooled, 1 - pooled) < 5)) return null;
  const chiSquare = sum(
    groups.map(({ count, n }) => (count - n * pooled) ** 2 / (n * pooled * (1 - pooled))),
  );
  const df = groups.length - 1;
  return { chiSquare, df, p: pchisq(chiSquare, df, undefined, false) };
}
