import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { orThrow } from "@/lib/base/input/problem";
import { MAX_YAML_CHARACTERS } from "@/lib/base/input/yaml";
import { parseStudy } from "./parse-study";
import { participantCaps } from "./participant-caps";
import { readStudyFile } from "./server/read-study-file";

const STUDY = `format: 1
id: small
title: A small study
consent: Do you agree?
conditions:
  baseline: {}
  suggest:
    assistant:
      suggestions:
        cooldownSeconds: 20
arms:
  only:
    conditions: [baseline, suggest]
periods:
  - minutes: 20
  - minutes: 10
tasks:
  types:
    all: [sales, weather]
survey:
  - id: version
    type: single
    text: Which Python?
    options: [old, new]
`;

const read = (yaml: string) => orThrow(parseStudy(yaml), "s.yaml");

test.each(readdirSync("studies"))("the bundled %s reads, with its tasks", async (name) => {
  const { study, tasks } = await readStudyFile(`studies/${name}`);
  expect(`${study.id}.yaml`).toBe(name);
  expect(Object.keys(tasks)).toEqual(Object.values(study.tasks.types).flat());
});

test.each([
  [
    "cooldownSeconds",
    "cooldownSecs",
    's.yaml:10: Unknown key "cooldownSecs". Did you mean "cooldownSeconds"?',
  ],
  ["Seconds: 20", "Seconds: soon", "s.yaml:10: conditions.suggest.assistant.suggestions.cooldownSeconds:"],
  [
    "[baseline, suggest]",
    "[baseline, Sugest]",
    's.yaml:13: arms.only.conditions.1: there is no condition "Sugest". Did you mean "suggest"?',
  ],
  [
    "[baseline, suggest]",
    "[baseline, suggest, suggest]",
    "s.yaml:13: arms.only.conditions: list one condition, or one for each of the 2 periods",
  ],
  ["minutes: 10", "minutes: 0", "s.yaml:16: periods.1.minutes:"],
  [
    "[sales, weather]",
    "[sales]",
    "s.yaml:19: tasks.types.all: the periods need 2 tasks of this type, and it has 1",
  ],
  ["[sales, weather]", "[sales, sales]", 's.yaml:19: tasks.types.all.1: "sales" is listed twice'],
  ["    text: Which Python?\n", "", "s.yaml:21: survey.0.text: is missing"],
  ["    options:", "    choices:", 's.yaml:24: Unknown key "choices"'],
  [
    "[old, new]",
    "[old, new]\n    screen: { oneOf: [nwe] }",
    's.yaml:25: survey.0.screen.oneOf: there is no option "nwe"',
  ],
  ["  baseline: {}", "\tbaseline: {}", "s.yaml:6: Tabs are not allowed"],
  ["  suggest:\n", "  baseline:\n", "s.yaml:7: Map keys must be unique"],
  ["id: small", "id: a small one", "s.yaml:2: id: use letters"],
  ["format: 1", "format: 2", "s.yaml:1: format:"],
])("%j written as %j is refused on its line", (right, wrong, message) => {
  expect(() => read(STUDY.replace(right, wrong))).toThrow(message);
});

test("an empty file and an oversized one are refused plainly", () => {
  expect(() => read("")).toThrow("s.yaml:1: The file:");
  expect(() => read("#".repeat(MAX_YAML_CHARACTERS + 1))).toThrow("more than 1000000 characters");
});

test("a byte-order mark and CRLF change nothing", () => {
  expect(read(`\ufeff${STUDY.replaceAll("\n", "\r\n")}`)).toEqual(read(STUDY));
});

test.each(["00123456", "12E45678", "0x1F", "2024"])("the completion code %s stays as typed", (code) => {
  expect(read(`${STUDY}recruitment: { completionCode: ${code}, cap: 060 }`).recruitment).toMatchObject({
    completionCode: code,
    cap: 60,
  });
});

test("options that look like numbers or truth values stay as typed", () => {
  const { survey } = read(STUDY.replace("[old, new]", "[3.1, 3.10, True, no]"));
  expect(survey[0]).toMatchObject({ options: ["3.1", "3.10", "True", "no"] });
});

test.each([
  [
    "20,000 keys",
    Array.from({ length: 20_000 }, (_, key) => `k${key}: 1\n`).join(""),
    "more than 2000 entries",
  ],
  [
    "20,000 keys on a line",
    `x: {${Array.from({ length: 20_000 }, (_, key) => `k${key}: 1`)}}`,
    "more than 2000 entries",
  ],
  ["deep brackets", `x: ${"[".repeat(100_000)}`, "nested more than 50 levels"],
  ["deep lists", `x:\n${"- ".repeat(100_000)}1`, "nested more than 50 levels"],
])("a file with %s gets one plain refusal", (_name, more, message) => {
  expect(parseStudy(STUDY + more)).toMatchObject({
    problems: [{ message: expect.stringContaining(message) }],
  });
});

test("the tour lets one visitor spend a tenth of its tokens, and a chosen cap stays", async () => {
  const { limits } = orThrow(parseStudy((await readStudyFile("studies/demo.yaml")).yaml), "demo");
  expect(participantCaps(limits, limits)).toEqual({ calls: 60, tokens: 200_000 });
  expect(participantCaps({ ...limits, tokensPerParticipant: 900_000 }, limits).tokens).toBe(900_000);
  const usual = orThrow(parseStudy(STUDY), "study").limits;
  expect(participantCaps(usual, usual)).toEqual({ calls: 1000, tokens: 2_000_000 });
});
