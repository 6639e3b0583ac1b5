import { expect, test } from "vitest";
import { didYouMean } from "./nearest-name";

const KEYS = [
  "format",
  "id",
  "title",
  "type",
  "text",
  "min",
  "max",
  "minLabel",
  "cooldownSeconds",
  "options",
];

test.each([
  ["titel", "title"],
  ["tpye", "type"],
  ["ID", "id"],
  ["option", "options"],
  ["min_label", "minLabel"],
  ["cooldown", "cooldownSeconds"],
  ["cooldownSecs", "cooldownSeconds"],
])("%s is taken for %s", (typed, meant) => {
  expect(didYouMean(typed, KEYS)).toBe(` Did you mean "${meant}"?`);
});

test.each(["language", "showIf", "if", "hint", "choices", "minutes", "idle", ""])(
  "%j gets no guess",
  (typed) => {
    expect(didYouMean(typed, KEYS)).toBe("");
  },
);
