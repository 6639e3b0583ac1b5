/** Something in a replay, at milliseconds since the attempt opened. */
export interface Timed {
  at: number;
}

/** How many of the items, which are in order, have happened by a moment. */
export function countUpTo(items: readonly Timed[], at: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((items[middle]?.at ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function latestAt<Item extends Timed>(items: readonly Item[], at: number): Item | undefined {
  return items[countUpTo(items, at) - 1];
}
