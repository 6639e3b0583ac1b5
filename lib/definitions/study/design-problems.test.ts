import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseStudyToSave } from "./parse-study";
import { studySchema } from "./schema/study";
import { imageWarnings } from "./schema/text-problems";

const BASE = {
  format: 1,
  id: "s",
  title: "S",
  consent: "",
  conditions: { alone: {}, chat: {} },
  arms: { one: { conditions: ["chat"] } },
  periods: [{ minutes: 5 }],
  tasks: { types: { a: ["a1", "a2"], b: ["b1"] } },
};
const single = { id: "q", type: "single", text: "?", options: ["x", "y"] };
const next = (showIf: object) => ({ id: "r", type: "text", text: "?", showIf });
const listed = (...tasks: string[]) => ({ minutes: 5, tasks });
const images = { "other.png": "data:image/png;base64,AAAA" };
const carried = { ...BASE.tasks, startFrom: { b1: "a1" } };

function problemsOf(changes: object): string {
  const parsed = parseStudyToSave(stringify({ ...BASE, ...changes }, { aliasDuplicateObjects: false }));
  return parsed.ok ? "" : parsed.problems.map(({ message }) => message).join("\n");
}

test.each([
  ['no condition "caht". Did you mean "chat"', { periods: [{ minutes: 5, condition: "caht" }] }],
  [
    "a period with taskTypes needs minutes",
    { periods: [{ minutes: 5 }, { taskTypes: ["a"], survey: [single] }] },
  ],
  ["give it minutes", { periods: [{ minutes: 5 }, {}] }],
  ["at least one period needs minutes", { periods: [{ instructions: "Read." }] }],
  ["first period cannot be a later session", { periods: [{ minutes: 5, laterSession: {} }] }],
  ["more minutes than its period", { periods: [{ minutes: 5, taskMinutes: 6 }] }],
  ['no task "c1"', { periods: [listed("c1")] }],
  ['no tasks of the type "b"', { periods: [{ ...listed("a1"), taskConditions: { b: "alone" } }] }],
  [
    "list one condition",
    {
      arms: { one: { conditions: ["chat", "alone"] } },
      periods: [listed("a1"), { ...listed("b1"), condition: "alone" }],
    },
  ],
  ['"a1" must come before "b1"', { periods: [listed("b1", "a1")], tasks: carried }],
  ['no option "z"', { survey: [{ ...single, correct: ["z"] }] }],
  ["in the right order already", { survey: [{ ...single, type: "ranking", correct: ["x", "y"] }] }],
  [
    '"quiz" already names',
    { screening: [{ ...single, correct: ["x"] }], survey: [{ ...single, id: "r", correct: ["x"] }] },
  ],
  ['has its own "score"', { survey: [{ ...single, correct: ["x"], quiz: "score" }] }],
  [
    '"g_a" names two questions',
    {
      survey: [
        { ...single, id: "g_a" },
        { id: "g", type: "grid", text: "?", rows: { a: "A" } },
      ],
    },
  ],
  ['no earlier question "q"', { survey: [next({ question: "q", oneOf: ["x"] }), single] }],
  [
    "could give away the right answer",
    { survey: [{ ...single, correct: ["x"] }, next({ question: "q", oneOf: ["x"] })] },
  ],
  ["before anyone has an arm", { screening: [next({ arms: ["one"] })] }],
  ["needs cuts", { screening: [{ id: "age", type: "number", text: "?" }], strata: { question: "age" } }],
  ["needs personal links", { strata: { column: "Class" } }],
  ['named "plot.png"', { images, survey: [{ ...single, text: "![A plot](plot.png)" }] }],
  [
    'named "row.png"',
    { images, survey: [{ id: "g", type: "grid", text: "?", rows: { a: "![](row.png)" } }] },
  ],
  [
    'no outcome "test-score". It has score, completed, seconds_to_pass, seconds.',
    { analysis: { primary: ["test-score"] } },
  ],
  ['no outcome "q"', { survey: [single], analysis: { secondary: ["q"] } }],
  ["as a data URL", { images: { "plot.png": "https://example.org/plot.png" } }],
  ['no interface text "editor.rnu". Did you mean "editor.run"', { texts: { "editor.rnu": "Start" } }],
  ['"answer.min" has no placeholder {minimum}', { texts: { "answer.min": "Ab {minimum}" } }],
  ['"answer.min" must contain {min}', { texts: { "answer.min": "Zu klein" } }],
  ["must be a language tag", { language: "German" }],
])("a study is refused: %s", (words, changes) => {
  expect(problemsOf(changes)).toContain(words);
});

test("listed tasks may carry code forward, repeat, and leave the drawn ones alone", () => {
  const periods = [listed("a1", "b1"), listed("b1", "a1"), { minutes: 5, taskTypes: ["b"] }];
  expect(problemsOf({ periods, tasks: carried })).toBe("");
});

test.each(["https://example.org/plot.png", "plot.png"])(
  "a study with no images may name %s, with a warning",
  (source) => {
    const survey = [{ ...single, text: `![A plot](${source})` }];
    expect(problemsOf({ survey })).toBe("");
    expect(imageWarnings(studySchema.parse({ ...BASE, survey }))).toEqual([expect.stringContaining(source)]);
  },
);
