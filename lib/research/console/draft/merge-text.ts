import { diff3Merge } from "node-diff3";

export type Side = "mine" | "theirs";

/** Brings together two sets of changes to one text. Lines that both changed go to the preferred side. */
export function mergeText(
  { base, mine, theirs }: { base: string; mine: string; theirs: string },
  prefer: Side,
): { text: string; clashes: boolean } {
  const regions = diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n"));
  const lines = regions.flatMap(({ ok, conflict }) => ok ?? conflict?.[prefer === "mine" ? "a" : "b"] ?? []);
  return { text: lines.join("\n"), clashes: regions.some(({ conflict }) => conflict !== undefined) };
}
