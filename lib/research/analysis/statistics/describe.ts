import { qt } from "lib-r-math.js";
import { average, ratio, sum } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";

export const ALPHA = 0.05;

/** A figure that the data cannot give is null. */
export interface Mean {
  n: number;
  mean: number | null;
  se: number | null;
}

export interface Share {
  count: number;
  n: number;
  /** From 0 to 1. */
  share: number | null;
}

export interface Quartiles {
  n: number;
  least: number;
  lower: number;
  median: number;
  upper: number;
}

export function known<Value>(values: readonly (Value | null | undefined)[]): Value[] {
  return values.filter((value): value is Value => value !== null && value !== undefined);
}

export function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)];
}

export function meanOf(values: readonly number[]): Mean {
  return clusteredMean(values.map((value) => [value]));
}

/** The mean of all values, with a CR1 standard error. For clusters of one it is the usual s/√n. */
export function clusteredMean(clusters: readonly number[][]): Mean {
  const filled = clusters.filter((cluster) => cluster.length > 0);
  const values = filled.flat();
  if (values.length === 0) return { n: 0, mean: null, se: null };
  const mean = average(values);
  if (filled.length < 2) return { n: values.length, mean, se: null };
  const squares = sum(filled.map((cluster) => (sum(cluster) - mean * cluster.length) ** 2));
  return {
    n: values.length,
    mean,
    se: Math.sqrt((squares * filled.length) / (filled.length - 1)) / values.length,
  };
}

export function shareOf<Item>(items: readonly Item[], holds: (item: Item) => boolean | null): Share {
  const count = items.filter(holds).length;
  return { count, n: items.length, share: ratio(count, items.length) };
}

/** How often each value occurs, the commonest first. */
export function tally(values: readonly string[]): { value: string; count: number }[] {
  return [...groupBy(values.toSorted(), (value) => value)]
    .map(([value, { length }]) => ({ value, count: length }))
    .sort((a, b) => b.count - a.count);
}

/** The 95% Wilson interval, which stays within 0 and 1 and does not collapse at either end. */
export function wilsonInterval({ count, n }: Share): [number, number] | null {
  if (n === 0) return null;
  const z = 1.959963984540054;
  const centre = (count + z ** 2 / 2) / (n + z ** 2);
  const half = (z * Math.sqrt((count * (n - count)) / n + z ** 2 / 4)) / (n + z ** 2);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

export function confidenceInterval(estimate: number, se: number, df: number): [number, number] {
  const half = qt(1 - ALPHA / 2, df) * se;
  return [estimate - half, estimate + half];
}

/** Interpolated, as R and numpy do by default. */
export function quartilesOf(values: readonly (number | null)[]): Quartiles | null {
  const sorted = Float64Array.from(known(values)).sort();
  if (sorted.length === 0) return null;
  const at = (fraction: number): number => {
    const place = (sorted.length - 1) * fraction;
    const below = sorted[Math.floor(place)] ?? 0;
    return below + ((sorted[Math.ceil(place)] ?? 0) - below) * (place % 1);
  };
  return { n: sorted.length, least: at(0), lower: at(0.25), median: at(0.5), upper: at(0.75) };
}

export function keyed<Key extends string, Value>(
  keys: readonly Key[],
  valueFor: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueFor(key)])) as Record<Key, Value>;
}

export function countOf<Item>(items: readonly Item[], holds: (item: Item) => boolean | null): number {
  return items.filter(holds).length;
}
