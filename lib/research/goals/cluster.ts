import { DAY } from "./goal";
import type { Similarity } from "./similarity";

/** Each bug is compared with at most this many later ones, so a busy history costs linear time. */
const NEIGHBOURS = 300;

export interface ClusterSettings {
  /** The longest time from a cluster's first fix to its last. */
  windowDays: number;
  threshold: number;
  minBugs: number;
  maxBugs: number;
}

/**
 * Clusters bugs, given oldest first. Pairs are taken from the most alike down. Their clusters join if the
 * mean similarity between them reaches the threshold and the whole stays within the window: a limit on
 * each gap alone would let a cluster chain on for years.
 */
export function clusterBugs<Item extends { start: number; end: number }>(
  bugs: Item[],
  similarity: Similarity,
  { windowDays, threshold, minBugs, maxBugs }: ClusterSettings,
): Item[][] {
  const bugsAt = (indexes: number[]): Item[] => indexes.flatMap((index) => bugs[index] ?? []);
  const fitsWindow = (members: Item[]): boolean =>
    Math.max(...members.map((bug) => bug.end)) - Math.min(...members.map((bug) => bug.start)) <=
    windowDays * DAY;

  const pairs: { a: number; b: number; value: number }[] = [];
  for (const [a, bug] of bugs.entries()) {
    for (const [offset, later] of bugs.slice(a + 1, a + 1 + NEIGHBOURS).entries()) {
      if (later.start - bug.start > windowDays * DAY) break;
      const b = a + 1 + offset;
      const value = similarity(a, b);
      if (value >= threshold) pairs.push({ a, b, value });
    }
  }

  const clusterOf = bugs.map((_, index) => [index]);
  for (const { a, b } of pairs.sort((x, y) => y.value - x.value)) {
    const [left = [], right = []] = [clusterOf[a], clusterOf[b]];
    if (left === right || left.length + right.length > maxBugs) continue;
    const joined = [...left, ...right].sort((x, y) => x - y);
    if (!fitsWindow(bugsAt(joined))) continue;
    const between = left.flatMap((x) => right.map((y) => similarity(x, y)));
    if (between.reduce((sum, value) => sum + value) / between.length < threshold) continue;
    for (const index of joined) clusterOf[index] = joined;
  }
  return [...new Set(clusterOf)].filter((cluster) => cluster.length >= minBugs).map(bugsAt);
}
