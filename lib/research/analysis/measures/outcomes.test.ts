import { describe, expect, test } from "vitest";
import { ANSWERS_HEADER, attemptsCsv, bundledStudy, csv, NOT_REACHED, reportOn } from "../fixtures/tables";

const BASELINE = { condition: "baseline", period: 2 };
const person = (id, more = {}) => ({ participant_id: id, task: "todo", ...more });

describe("productivity", () => {
  test("averages percentages, and counts each attempt left out under its reason", () => {
    const { productivity } = reportOn(
      attemptsCsv(
        { tests_passed: 1, tests_total: 2 },
        { status: "timed_out", tests_passed: 10, tests_total: 10 },
        { status: "skipped", tests_passed: 0 },
        NOT_REACHED,
        { status: "in_progress", tests_passed: 9 },
        { tests_passed: null, tests_total: null },
        { tests_passed: 0, tests_total: 0 },
      ),
    );
    expect(productivity.means).toMatchObject([{ condition: "suggest", n: 3, mean: 50 }]);
    expect(productivity.leftOut).toEqual(
      ["never opened", "still in progress", "not graded", "with no tests"].map((reason) => ({
        reason,
        count: 1,
      })),
    );
  });

  test("compares with the study's baseline, or with the one named", () => {
    const attempts = attemptsCsv(
      person("p1", { arm: "timer", condition: "Timer", tests_passed: 8 }),
      person("p2", { arm: "timer", condition: "reactive" }),
    );
    const study = bundledStudy("insight-policy");
    const effects = (baseline) => reportOn(attempts, undefined, { study, baseline }).productivity.effects;
    expect(effects(undefined)).toMatchObject([{ condition: "timer", estimate: expect.closeTo(30) }]);
    expect(effects("timer")).toMatchObject([{ condition: "reactive", estimate: expect.closeTo(-30) }]);
    expect(() => effects("timmer")).toThrow(/no condition "timmer".*timer/);
  });

  test("gives the share with tests of their own, by task type and pooled over the assistants", () => {
    const { ownTests } = reportOn(
      attemptsCsv(
        { own_tests: true, task_type: "package" },
        { own_tests: false, task_type: "system" },
        { own_tests: true, task_type: "system", condition: "persistent" },
        { own_tests: false, task_type: "system", ...BASELINE },
        { own_tests: true, task_type: "system", status: "in_progress" },
      ),
    );
    expect(ownTests.shares.map((row) => [row.condition, row.count, row.n])).toEqual([
      ["baseline", 0, 1],
      ["suggest", 1, 2],
      ["persistent", 1, 1],
      [null, 2, 3],
    ]);
    expect(ownTests.shares[3].byType.map(({ share }) => share)).toEqual([1, 0.5]);
  });
});

test("a period's score counts an unopened task as 0, and needs another period to compare with", () => {
  const { periodScore, tasksReached } = reportOn(
    attemptsCsv(
      { tests_passed: 8 },
      NOT_REACHED,
      { ...BASELINE, tests_passed: 2 },
      { ...BASELINE, tests_passed: 2, tests_total: 5 },
      { participant_id: "left", status: "abandoned" },
      { participant_id: "left", ...BASELINE, ...NOT_REACHED },
      { participant_id: "busy", status: "in_progress" },
      { participant_id: "ungraded", tests_passed: null },
    ),
  );
  expect(periodScore.means).toMatchObject([
    { condition: "baseline", n: 1, mean: 30 },
    { condition: "suggest", n: 1, mean: 40 },
  ]);
  expect(periodScore.leftOut.map(({ count }) => count)).toEqual([1, 1, 1, 1]);
  expect(tasksReached).toMatchObject([
    { condition: "baseline", count: 2, n: 2 },
    { condition: "suggest", count: 3, n: 4 },
  ]);
});

describe("preference", () => {
  const rate = (ratings, arms = {}) =>
    reportOn(
      attemptsCsv(...Object.keys(ratings).map((id) => person(id, { arm: arms[id] ?? "suggest" }))),
      [
        ANSWERS_HEADER,
        ...Object.entries(ratings).flatMap(([id, [baseline, proactive]]) => [
          `${id},useful_baseline,${baseline}`,
          `${id},Useful_Proactive,${proactive}`,
        ]),
      ].join("\n"),
    ).preference;

  test("compares ratings as numbers, counts a tie as no, and names a rating that is not a number", () => {
    const preference = rate({ a: [9, 10], b: [5, 5], c: [7, 3], d: [4, ""], e: [4, "high"] });
    expect(preference.arms).toMatchObject([{ count: 1, n: 3, ties: 1, baselineRating: { mean: 7 } }]);
    expect(preference.arms[0].interval).toEqual([expect.closeTo(0.0615, 4), expect.closeTo(0.7923, 4)]);
    expect(preference.leftOut.map(({ count }) => count)).toEqual([1, 1]);
    expect(preference.explanations.join()).toMatch(/not a number.* for e\./);
  });

  test("gives Tukey's difference as the share of b minus the share of a", () => {
    const { tukey } = rate(
      { a: [1, 2], b: [1, 2], c: [1, 2], d: [2, 1] },
      { c: "persistent", d: "persistent" },
    );
    expect(tukey).toMatchObject([{ a: "suggest", b: "persistent", difference: -0.5 }]);
  });

  test("takes one question that follows each period for both ratings", () => {
    const study = bundledStudy("need-help");
    study.analysis = { baselineRating: "useful", proactiveRating: "useful" };
    const answers = csv({ participant_id: "p1", question: "useful" }, [
      { period: 1, condition: "suggest", answer: 8 },
      { ...BASELINE, answer: 3 },
    ]);
    expect(reportOn(attemptsCsv({}, BASELINE), answers, { study }).preference.arms).toMatchObject([
      { count: 1, baselineRating: { mean: 3 }, proactiveRating: { mean: 8 } },
    ]);
  });
});

describe("participants", () => {
  const withPeople = (people) =>
    reportOn(
      attemptsCsv(
        ...people.flatMap(({ arm = "suggest" }, index) => (arm ? person(`p${index}`, { arm }) : [])),
      ),
      `${ANSWERS_HEADER}\np0,age,30`,
      {
        participants: csv(
          { arm: "suggest", status: "completed", mode: "live", excluded: false },
          people.map((row, index) => ({ participant_id: `p${index}`, ...row })),
        ),
      },
    );

  test("attrition is as a share of those whose session has ended, and an excluded participant is in no measure", () => {
    const { flow, data, productivity, warnings } = withPeople([
      {},
      { status: "dropped_out" },
      { status: "withdrawn" },
      { status: "active" },
      { excluded: true },
      { arm: null, status: "screened_out" },
    ]);
    expect(flow.arms).toMatchObject([
      { arm: "suggest", total: 5, excluded: 1, attrition: { count: 2, n: 3 } },
      { arm: null, total: 1, statuses: { screened_out: 1 } },
    ]);
    expect(flow.attritionTest).toBeNull();
    expect(data).toMatchObject({
      participants: 4,
      leftOut: [
        { reason: "excluded", count: 1 },
        { reason: "never assigned", count: 1 },
      ],
    });
    expect(productivity.n).toBe(4);
    expect(warnings).toEqual([expect.stringMatching(/still taking part/), expect.stringMatching(/withdrew/)]);
  });

  test("attrition of 5 in 20 against 15 in 20 gives a χ² of 10", () => {
    const arm = (id, left) =>
      Array.from({ length: 20 }, (_, index) => ({
        arm: id,
        status: index < left ? "dropped_out" : "completed",
      }));
    expect(withPeople([...arm("suggest", 5), ...arm("persistent", 15)]).flow.attritionTest).toEqual({
      chiSquare: expect.closeTo(10),
      df: 1,
      p: expect.closeTo(0.0015654, 6),
    });
  });

  test("excluded rows of the two tables are left out too", () => {
    const answers = csv({ question: "why", answer: "Because" }, [person("p1"), person("p2")]);
    const report = reportOn(attemptsCsv(person("p1"), person("p2", { excluded: "TRUE" })), answers);
    expect(report.productivity.n).toBe(1);
    expect(report.freeText[0].arms[0].answers.map(({ participant }) => participant)).toEqual(["p1"]);
  });

  test.each([
    [[{ mode: "live" }], []],
    [[{ mode: "bot" }], [/^Not live data: it comes from bots/]],
    [
      [{ mode: "live" }, { mode: "pilot" }],
      [/part of it comes from a pilot/, /combine live and pilot/],
    ],
    [[{}], [/no mode column/]],
    [[{ mode: "live", log_intact: false }], [/gap in 1 attempt/]],
  ])("attempts %j carry the warnings %s", (rows, warnings) => {
    expect(reportOn(attemptsCsv(...rows), `${ANSWERS_HEADER}\np1,age,30`).warnings).toEqual(
      warnings.map((text) => expect.stringMatching(text)),
    );
  });
});

test("answers are counted, averaged or quoted by arm, as their type asks", () => {
  const answers = csv({ participant_id: "p1" }, [
    { question: "tools", type: "multiple", answer: '["vim","git"]' },
    { question: "tools", type: "multiple", answer: '["git"]', participant_id: "p2" },
    { question: "age", type: "number", answer: 20 },
    { question: "age", type: "number", answer: 30, participant_id: "p2" },
    { question: "why", type: "text", answer: "None" },
    { question: "why", type: "text", answer: "- too often", participant_id: "p3" },
  ]);
  const attempts = attemptsCsv(person("p1"), person("p2"), person("p3", { arm: "persistent" }));
  const { closedQuestions, freeText } = reportOn(attempts, answers);
  expect(closedQuestions).toMatchObject([
    { question: "age", groups: [{ mean: { mean: 25, se: 5 } }, { n: 0 }] },
    { question: "tools", options: ["git", "vim"], groups: [{ n: 2, counts: [2, 1] }, { n: 0 }] },
  ]);
  expect(freeText[0].arms).toMatchObject([
    { arm: "suggest", answers: [{ text: "None" }] },
    { arm: "persistent", answers: [{ text: "- too often" }] },
  ]);
});
