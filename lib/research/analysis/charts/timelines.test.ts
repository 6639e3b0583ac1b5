import { expect, test } from "vitest";
import { setApart, spreadOver } from "./timelines";

test("the figure's three timelines come from the middle of each third", () => {
  expect(spreadOver([1, 2, 3, 4, 5, 6, 7, 8, 9], 3)).toEqual([2, 5, 8]);
  expect(spreadOver([1, 2], 3)).toEqual([1, 2]);
});

test("letters neither overlap nor stray far from their moment", () => {
  const letters = [9, 0, 0, 0, 0, 0, 0.5].map((minute) => ({ minute }));
  expect(setApart(letters, 1).map(({ minute }) => minute)).toEqual([0, 1, 2, 3, 9]);
});
