import { expect, test } from "vitest";
import { orThrow } from "@/lib/base/input/problem";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { readStudyFile } from "@/lib/definitions/study/server/read-study-file";
import { editYaml, readYaml } from "../draft/edit-yaml";
import { renameCondition } from "../draft/study-edits";
import { reviewDesignChange } from "./design-changes";

const { yaml, study, tasks } = await readStudyFile("studies/need-help.yaml");
const FIRST = { study, taskFiles: tasks };
const set = (path: string, value: unknown) => ({ path: path.split("."), value });
const rename = (path: string, renameTo: string) => ({ path: path.split("."), renameTo });
const edited = (edits, taskFiles = {}) => ({
  study: orThrow(parseStudy(editYaml(yaml, edits)), "study.yaml"),
  taskFiles: { ...tasks, ...taskFiles },
});
const review = (edits, taskFiles = {}) => reviewDesignChange([FIRST], FIRST, edited(edits, taskFiles));
const scale = study.survey.findIndex(({ type }) => type === "scale");
const setScale = (key: string, value: unknown) => ({ path: ["survey", scale, key], value });

test.each([
  ['arm "suggest" cannot be renamed to "timer"', [rename("arms.suggest", "timer")]],
  ['condition "suggest" cannot be renamed to "timer"', renameCondition(readYaml(yaml), "suggest", "timer")],
  ['task "todo" cannot be renamed to "list"', [set("tasks.types.system-building", ["storefront", "list"])]],
  ['task type "system-building" cannot be renamed', [rename("tasks.types.system-building", "systems")]],
  ['cannot be renamed to "other"', [setScale("id", "other")]],
  ["cannot change its type or scale", [setScale("max", 5)]],
  ['arm "suggest" cannot change', [set("arms.suggest.conditions", ["persistent", "suggest"])]],
  ['arm "suggest" cannot change', [set("arms.suggest.order", "fixed")]],
])("with live participants, an edit is refused: %s", (words, edits) => {
  expect(review(edits, { list: tasks.todo }).problems).toEqual([expect.stringContaining(words)]);
  expect(reviewDesignChange([], FIRST, edited(edits))).toEqual({ problems: [], warnings: [] });
});

test("two conditions cannot swap their settings", () => {
  const { suggest, persistent } = readYaml(yaml).conditions;
  const { problems } = review([set("conditions.suggest", persistent), set("conditions.persistent", suggest)]);
  expect(problems).toContainEqual(expect.stringContaining('"suggest" cannot be renamed to "persistent"'));
});

test("a rename is found when it is spread over two saves", () => {
  const removed = edited([set("arms.suggest", undefined)]);
  const renamed = edited([rename("arms.suggest", "timer")]);
  expect(reviewDesignChange([FIRST, removed], removed, renamed).problems).toHaveLength(1);
  expect(reviewDesignChange([FIRST, removed], removed, FIRST).problems).toEqual([]);
});

test("a study whose arm was renamed by an earlier release can still be edited", () => {
  const renamed = edited([rename("arms.suggest", "timer")]);
  const capped = edited([rename("arms.suggest", "timer"), set("recruitment.cap", 90)]);
  expect(reviewDesignChange([FIRST, renamed], renamed, capped)).toEqual({ problems: [], warnings: [] });
});

test.each([
  ["a label", [set("conditions.suggest.label", "Timer")]],
  ["a question's wording", [setScale("text", "How useful was it?")]],
  ["a counterbalanced pair written the other way", [set("arms.suggest.conditions", ["suggest", "baseline"])]],
  ["an arm that stops recruiting", [set("arms.suggest", undefined)]],
])("%s changes freely", (_, edits) => {
  expect(review(edits)).toEqual({ problems: [], warnings: [] });
});

test.each([
  ['arm "control" is new', [set("arms.control", { conditions: ["baseline"] })], {}],
  ['condition "suggest" has changed', [set("conditions.suggest.assistant.model.name", "newer")], {}],
  ['task "todo" has changed', [], { todo: { ...tasks.todo, "statement.md": "Corrected." } }],
  ["periods or their tasks have changed", [{ path: ["periods", 0, "minutes"], value: 5 }], {}],
])("an edit is allowed with a warning: %s", (words, edits, taskFiles) => {
  expect(review(edits, taskFiles)).toEqual({ problems: [], warnings: [expect.stringContaining(words)] });
});

const learning = await readStudyFile("studies/learning.yaml");
const LEARNING = { study: learning.study, taskFiles: learning.tasks };

test.each([
  ["problems", "Period 4 cannot change its role", set("periods.3.role", "training")],
  ["problems", "Period 4 cannot change its role or its own conditions", set("periods.3.condition", "chat")],
  ["problems", 'score "confidence" cannot change', set("survey.0.reversed", [])],
  ["problems", 'score "quiz" cannot change', set("periods.2.survey.0.correct", undefined)],
  ["warnings", 'right answer to "quiz_get" has changed', set("periods.2.survey.0.correct", ["2"])],
  ["warnings", 'weight of "chat" has changed', set("arms.chat.weight", 2)],
  ["warnings", "strata have changed", set("strata.question", "ai_use")],
  ["warnings", 'opt-in "share_code" is worded differently', set("optIns.share_code", "Anything goes.")],
  ["warnings", "periods or their tasks have changed", set("periods.4.laterSession.afterHours", 24)],
])("an edit to a live learning study gives %s: %s", (kind, words, edit) => {
  const path = edit.path.map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const study = orThrow(parseStudy(editYaml(learning.yaml, [{ ...edit, path }])), "study.yaml");
  expect(reviewDesignChange([LEARNING], LEARNING, { ...LEARNING, study })[kind].join()).toContain(words);
});
