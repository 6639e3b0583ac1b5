import { known } from "./describe";

/** Holm's adjusted p-values, in the order given. A null is no test, and does not count. */
export function holm(values: readonly (number | null)[]): (number | null)[] {
  const sorted = known(values).sort((a, b) => a - b);
  let largest = 0;
  const adjusted = sorted.map((p, rank) => {
    largest = Math.max(largest, Math.min(1, p * (sorted.length - rank)));
    return largest;
  });
  return values.map((p) => (p === null ? null : (adjusted[sorted.indexOf(p)] ?? null)));
}
