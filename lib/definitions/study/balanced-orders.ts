/**
 * A Williams design: over its rows, each item stands equally often in each place, and follows each other item
 * equally often. It has n rows, or 2n when n is odd, where all orders would be n!.
 */
export function balancedOrders<Item>(items: readonly Item[]): Item[][] {
  const count = items.length;
  const firstRow = items.map((_, place) => (place % 2 === 1 ? (place + 1) / 2 : count - place / 2));
  const rows = items.map((_, shift) => firstRow.map((index) => items[(index + shift) % count] as Item));
  return count % 2 === 0 || count === 1 ? rows : [...rows, ...rows.map((row) => row.toReversed())];
}
