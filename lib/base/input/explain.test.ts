import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { orThrow } from "./problem";

const STUDY = readFileSync("studies/need-help.yaml", "utf8");

function problemsOf(right: string, wrong: string) {
  const line = STUDY.slice(0, STUDY.indexOf(right)).split("\n").length;
  const { problems = [] } = parseStudy(STUDY.replace(right, wrong));
  return problems
    .filter((problem) => problem.line === line)
    .map(({ message }) => message)
    .join("\n");
}

test("a key with a letter doubled or in the wrong case gets its line and its own name", () => {
  const keys = [
    "title",
    "consent",
    "type",
    "options",
    "oneOf",
    "seesCode",
    "cooldownSeconds",
    "tasksPerType",
    "minLabel",
    "guide",
    "skipAfterMinutes",
    "assistant",
    "endpoint",
  ];
  const slip = fc.record({ key: fc.constantFrom(...keys), at: fc.nat(), doubled: fc.boolean() });
  fc.assert(
    fc.property(slip, ({ key, at, doubled }) => {
      const index = at % key.length;
      const typed = doubled ? key.slice(0, index + 1) + key.slice(index) : key.toUpperCase();
      const [right] = new RegExp(`^(?: *| *- | *- \\{ .*|.*\\{ )${key}:`, "m").exec(STUDY);
      expect(problemsOf(`${right}`, right.replace(`${key}:`, `${typed}:`))).toContain(
        `Unknown key "${typed}". Did you mean "${key}"?`,
      );
    }),
    { seed: 4, numRuns: 60 },
  );
});

test.each([
  ["type: single", "typ: single", 'Unknown key "typ". Did you mean "type"?'],
  [
    "type: single",
    "type: singel",
    'must be one of scale, single, multiple, number, text, slider, ranking, grid, nasa-tlx, sus. Did you mean "single"?',
  ],
  ["newBatch: replace", "newBatch: Replace", 'Did you mean "replace"?'],
  ["count: 3", "count: three", "count: must be a number"],
  ["count: 3", "count: 2.5", "count: must be a whole number"],
  ["count: 3", "count: 30", "count: must be at most 10"],
  ["count: 3", "count:", "count: is empty"],
  ["count: 3", "count:3", "a colon and a space follow each key"],
  ["minutes: 20", "minutes: 0", "minutes: must be more than 0"],
  ["preview: true", "preview: yes", "preview: must be true or false"],
  ["  preview: true", "\u00a0\u00a0preview: true", '"preview" has a non-breaking space'],
  ["format: 1", "format:\u00a01", "This line has a non-breaking space"],
  ["# The design", "```yaml\n# The design", "Remove the ``` lines"],
  ["triggers: [idle, error]", "triggers: idle", "triggers: must be a list"],
  ["[Beginner, Intermediate, Advanced]", "[Beginner]", "options: must have at least 2 items"],
  ["title: Programming with", "title: Programming: with", 'put quotes around text that contains ": "'],
  ["Are you 18 or older?", "Was task #1 clear?", 'YAML drops everything from " #" on'],
  ["endpoint: default", "apiKey: sk-secret", "API keys belong in the server's environment"],
])("%j written as %j is explained on its line", (right, wrong, message) => {
  expect(problemsOf(right, wrong)).toContain(message);
});

test("a number in quotes is that number", () => {
  expect(parseStudy(STUDY.replace("count: 3", 'count: "3"'))).toEqual(parseStudy(STUDY));
});

test("a misspelt key under an anchor is reported once, where it is written", () => {
  const read = () => orThrow(parseStudy(STUDY.replace("endpoint: default", "nmae: gpt-4o")), "s.yaml");
  expect(read).toThrow(/^s\.yaml:\d+: Unknown key "nmae". Did you mean "name"\?$/);
});
