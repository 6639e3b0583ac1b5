import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { orThrow } from "@/lib/base/input/problem";
import { parseStudy, parseStudyToSave } from "../parse-study";
import { screeningWarnings } from "./answer-rules";

const DEMO = parse(readFileSync("studies/demo.yaml", "utf8"));
const ask = (question) => [{ id: "q", text: "Well?", ...question }];
const fileWith = (settings) => stringify({ ...DEMO, survey: [], ...settings });
const problemsOf = (question) =>
  parseStudyToSave(fileWith({ screening: ask(question) })).problems?.map(({ message }) => message) ?? [];
const warningsOf = (settings) => screeningWarnings(orThrow(parseStudyToSave(fileWith(settings)), "s.yaml"));
const YES_NO = { type: "single", options: ["Yes", "No"] };

test.each([
  [{ ...YES_NO, screen: {} }, 'screen.oneOf: the screening rule of "q" is empty'],
  [{ type: "scale", attentionCheck: {} }, 'attentionCheck.min: the attention check of "q" is empty'],
  [{ ...YES_NO, screen: { min: 1 } }, "screen.min: no possible answer passes"],
  [{ type: "multiple", options: ["a", "b"], screen: { max: 1 } }, "screen.max: no possible answer passes"],
  [{ type: "scale", screen: { min: 8 } }, "no possible answer passes"],
  [{ type: "scale", screen: { min: 2.2, max: 2.8 } }, "no possible answer passes"],
  [{ type: "scale", attentionCheck: { oneOf: ["Agree"] } }, "no possible answer passes"],
  [{ type: "number", screen: { min: 65, max: 18 } }, "no possible answer passes"],
  [{ type: "number", max: 17, screen: { min: 18 } }, "no possible answer passes"],
  [{ type: "number", screen: { oneOf: ["18+"] } }, "no possible answer passes"],
  [{ type: "text", screen: { oneOf: ["blue"], min: 1 } }, "no possible answer passes"],
])("%j cannot be saved, but a version that has it still opens", (question, message) => {
  expect(problemsOf(question)).toEqual([expect.stringContaining(message)]);
  expect(parseStudy(fileWith({ screening: ask(question) })).ok).toBe(true);
});

test.each([
  { ...YES_NO, screen: { oneOf: ["Yes"] } },
  { type: "multiple", options: [1, 5], screen: { min: 3 } },
  { type: "scale", attentionCheck: { oneOf: [2] } },
  { type: "number", screen: { min: 2.2, max: 2.8 } },
  { type: "text", screen: { oneOf: ["Blue"] } },
  { type: "text", screen: { min: 18 } },
])("%j is accepted with no warning", (question) => {
  expect(warningsOf({ screening: ask(question) })).toEqual([]);
});

test("limits on a number are refused exactly when they miss the question's range", () => {
  const bound = fc.option(fc.integer({ min: -5, max: 5 }), { nil: undefined });
  fc.assert(
    fc.property(bound, bound, bound, bound, (min, max, least, most) => {
      fc.pre((min ?? -9) < (max ?? 9) && (least ?? most) !== undefined);
      const overlap = Math.max(min ?? -9, least ?? -9) <= Math.min(max ?? 9, most ?? 9);
      const problems = problemsOf({ type: "number", min, max, screen: { min: least, max: most } });
      expect(problems).toHaveLength(overlap ? 0 : 1);
    }),
    { seed: 2, numRuns: 60 },
  );
});

const ADULT = { ...YES_NO, screen: { oneOf: ["Yes"] } };

test.each([
  ["after they have worked on tasks", { survey: ask(ADULT) }],
  ["after they have worked on tasks", { periods: [{ minutes: 5, survey: ask(ADULT) }] }],
  ["anyone who skips it is screened out", { screening: ask({ ...ADULT, required: false }) }],
  ["screens nobody out", { screening: ask({ ...YES_NO, screen: { oneOf: ["Yes", "No"] } }) }],
])("a rule that works is warned about: %s", (words, settings) => {
  expect(warningsOf(settings)).toEqual([expect.stringContaining(words)]);
});
