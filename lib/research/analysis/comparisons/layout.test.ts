import { expect, test } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { declarableOutcomes } from "@/lib/definitions/study/declarable-outcomes";
import { choicesFor } from "@/lib/research/console/design/form-layout";
import { plannedDataset } from "@/lib/research/planning/planned-dataset";
import { CROSSOVER, designOf, TWO_ARMS } from "../fixtures/draw-design";
import { NOT_REACHED } from "../fixtures/tables";
import { buildReport } from "../measures/report";
import { prepareAnalysis } from "./analyse";
import { questionOutcomes } from "./question-outcomes";
import { taskOutcomes } from "./task-outcomes";

const QUIZ = "survey: [{ id: q, type: text, text: Q, correct: [a] }]";
const TRAINING = "{ minutes: 9, tasks: [main] }";
const TEST = "{ minutes: 9, role: test, condition: alone, tasks: [first] }";
const split = (tasks, more = "") => `{ minutes: 9, ${tasks}, taskConditions: { unaided: alone }, ${more} }`;
const design = (periods, arms = TWO_ARMS) =>
  designOf(`${arms}tasks: { types: { unaided: [first], aided: [main] } }\nperiods: [${periods}]`);
const complete = (study) => plannedDataset(study, 8, seededRandom("layout"));
const leading = (dataset) =>
  prepareAnalysis(dataset).listed.flatMap(({ family, outcome }) => (family === "primary" ? outcome.id : []));

/** The observations of each outcome that has any. */
function measured(dataset) {
  const { sample, layout } = prepareAnalysis(dataset);
  const all = [...taskOutcomes(sample, layout), ...questionOutcomes(sample, layout)];
  return Object.fromEntries(
    all.flatMap(({ id, observations }) => (observations.length ? [[id, observations]] : [])),
  );
}

test.each([[[TRAINING, TEST]], [[TEST, TRAINING, TEST]]])(
  "a version that adds a stage in front keeps training and tests apart: %#",
  (periods) => {
    const newer = complete(design(["{ instructions: Read }", ...periods]));
    const older = complete(design(periods)).tables.attempts;
    newer.tables.attempts.push(
      ...older.map((row) => ({ ...row, participant_id: `old-${row.participant_id}` })),
    );
    const { test_score, score } = measured(newer);
    expect(test_score.map(({ task }) => task)).toEqual(Array(16).fill("first"));
    expect(score.map(({ task }) => task)).toEqual(Array(16).fill("main"));
    expect(
      buildReport(newer)
        .plan.periods.filter(({ period }) => period === 2)
        .map(({ role }) => role),
    ).toEqual(["test", "training"]);
  },
);

test.each([
  ["quiz", [TRAINING, `{ role: test, ${QUIZ} }`]],
  ["quiz:later", [`{ minutes: 9, ${QUIZ} }`, `{ role: test, ${QUIZ} }`]],
  ["quiz", [split("tasks: [main, first]"), `{ role: test, ${QUIZ} }`]],
  ["sure", [TRAINING, "{ role: test, survey: [{ id: sure, type: scale, text: Sure }] }"]],
  ["score", [`{ role: test, ${QUIZ} }`, TRAINING]],
])(
  "with a test stage of questions, the report leads with %s, even before anyone answers: %#",
  (id, periods) => {
    const dataset = complete(design(periods));
    expect(leading(dataset)).toEqual([id]);
    expect(leading({ ...dataset, tables: { ...dataset.tables, answers: [] } })).toEqual([id]);
  },
);

test.each([
  [[], [TRAINING]],
  [["test_score"], [TEST, TRAINING, TEST]],
  [
    ["test_score", "test_score:3", "test_score:4"],
    [TEST, TRAINING, TEST, TEST],
  ],
  [[], ["{ minutes: 9, condition: alone }", "{ minutes: 9, role: test, tasks: [main] }"]],
  [["test_score"], [split("tasks: [main, first]")]],
  [
    [],
    [split("tasks: [first, main]", QUIZ.replace("survey: [{", "taskSurvey: [{ showIf: { tasks: [first] },"))],
  ],
  [
    ["test_score", "shared_score"],
    [split("tasks: [main, first]"), TEST],
  ],
  [[], [`{ ${QUIZ} }`, TRAINING, `{ role: practice, ${QUIZ} }`]],
  [
    ["quiz", "quiz:later"],
    [`{ minutes: 9, ${QUIZ} }`, `{ ${QUIZ} }`],
  ],
  [["shared_score"], [TRAINING, TRAINING, "{ minutes: 9, condition: alone }"], CROSSOVER],
])("a study can declare exactly what the report gives: %j, %#", (more, periods, arms = TWO_ARMS) => {
  const study = design(periods, arms);
  const ids = ["score", "completed", "seconds_to_pass", "seconds", ...more].sort();
  expect(Object.keys(measured(complete(study))).sort()).toEqual(ids);
  expect(declarableOutcomes(study).sort()).toEqual(ids);
  expect(choicesFor(["analysis", "primary"], {}, study).sort()).toEqual(ids);
});

test("an unaided task is a test only for those who do it after the treatment", () => {
  const dataset = complete(design([split("tasksPerType: 1")]));
  const after = dataset.tables.attempts.filter(({ task, position }) => task === "first" && position === 2);
  expect(after).toHaveLength(4);
  expect(measured(dataset).test_score.map((row) => row.participant)).toEqual(
    after.map((row) => row.participant_id),
  );
  for (const row of dataset.tables.attempts) row.position = null;
  expect(leading(dataset)).toEqual(["score"]);
});

test.each([
  ["active", "instructions:1:2", 7],
  ["active", "survey:1:1", 7],
  ["active", "instructions:1", 7],
  ["active", "survey:1", 8],
  ["dropped_out", "instructions:1:2", 8],
])("with a task unopened by someone %s at %s, %i periods are over", (status, stage, over) => {
  const dataset = complete(design(["{ minutes: 9 }"]));
  Object.assign(dataset.tables.attempts[1], NOT_REACHED);
  dataset.tables.participants = [
    { participant_id: "p1", arm: dataset.tables.attempts[1].arm, status, stage },
  ];
  expect(measured(dataset).score).toHaveLength(2 * over);
  expect(buildReport(dataset).periodScore.leftOut).toEqual(
    over === 8 ? [] : [{ reason: "still running", count: 1 }],
  );
});

test("answers in a practice stage are in no result", () => {
  const ease = "survey: [{ id: ease, type: scale, text: Easy }]";
  const dataset = complete(design([TRAINING, `{ role: practice, ${ease} }`]));
  expect(measured(dataset).ease).toBeUndefined();
  expect(buildReport(dataset).closedQuestions).toEqual([]);
});
