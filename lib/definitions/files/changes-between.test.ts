import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween } from "./changes-between";
import { applyChanges } from "./edits";

test("the changes between two texts turn the first into the second", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", " ", "😀", "😁"), size: "medium" });
  const rebuilds = (before: string, after: string) =>
    applyChanges(before, changesBetween(before, after)) === after;
  fc.assert(fc.property(text, text, rebuilds), { seed: 1 });
});

test("changes that lie apart stay apart, last first", () => {
  expect(changesBetween("a = 1\nb = 2\nc = 3", "a = 10\nb = 2\nd = 3")).toEqual([
    [12, 1, "d"],
    [5, 0, "0"],
  ]);
});
