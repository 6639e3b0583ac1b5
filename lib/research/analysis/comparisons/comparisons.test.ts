import { describe, expect, test } from "vitest";
import { CROSSOVER, designOf, drawDesign, TWO_ARMS } from "../fixtures/draw-design";
import { ANSWERS_HEADER, bundledStudy, csv, reportOn } from "../fixtures/tables";
import { reportPage } from "../html/report-html";
import { buildReport } from "../measures/report";
import { reportText } from "../view/terminal";

const TASKS = "tasks: { types: { any: [a, b, c, d] } }\n";
const people = (count) => Array.from({ length: count }, (_, index) => index);
const flat = (report) => reportText(report).replace(/\s+/g, " ");
const ATTEMPT = { status: "submitted", tests_total: 100 };

describe("an assistant that helps in training and harms the later test", () => {
  const attempts = ({ helped, alone, role }) =>
    csv(
      ATTEMPT,
      people(20).flatMap((person) => {
        const isHelped = person % 2 === 0;
        const own = { participant_id: `p${person}`, arm: isHelped ? "a" : "b" };
        const luck = (person % 5) - 2;
        return [
          { ...own, period: 1, task: "train", condition: isHelped ? helped : alone, tests_passed: 82 + luck },
          { ...own, period: 2, task: "exam", condition: alone, tests_passed: (isHelped ? 38 : 81) + luck },
        ].map((row) => (role ? { ...row, role: row.period === 2 ? "test" : "training" } : row));
      }),
    );
  const study = designOf(`arms:
  a: { conditions: [chat, alone], order: fixed }
  b: { conditions: [alone, alone], order: fixed }
tasks: { types: { train: [train], exam: [exam] } }
periods: [{ minutes: 5, taskTypes: [train] }, { minutes: 5, taskTypes: [exam] }]`);

  test.each([
    ["with roles and no study file", { helped: "chat", alone: "baseline", role: true }, null],
    ["with neither roles nor a telling name", { helped: "ai", alone: "manual", role: false }, null],
    ["with roles and no telling name", { helped: "ai", alone: "manual", role: true }, null],
    ["with a study file that marks no test", { helped: "chat", alone: "alone", role: false }, study],
  ])("leads with the harm, %s", (_, names, study) => {
    const report = reportOn(attempts(names), ANSWERS_HEADER, { study });
    expect(report.comparisons.slice(0, 2)).toMatchObject([
      { outcome: "test_score", level: "a", against: "b", estimate: expect.closeTo(-43), n: 20 },
      { outcome: "score", level: names.helped, against: names.alone, estimate: expect.closeTo(0) },
    ]);
    expect(flat(report)).toMatch(/═ Test score was lower in the \w+ arm \(mean 38.0%, n = 10\) than in/);
    // What pooling both periods by condition gives.
    expect(reportText(report) + reportPage(report)).not.toMatch(/\+4[34]\.0/);
    expect(report.productivity.explanations[0]).toContain("use comparisons instead");
  });
});

test.each([
  [
    "period",
    "arms: { all: { conditions: [alone, chat], order: fixed } }\nperiods: [{ minutes: 9 }, { minutes: 9 }]",
  ],
  [
    "task",
    `arms: { all: { conditions: [chat] } }
periods: [{ minutes: 20, tasks: [a, e], taskConditions: { modify: alone } }]`,
  ],
  [
    "period",
    "arms: { all: { conditions: [chat] } }\nperiods: [{ minutes: 9, condition: alone }, { minutes: 9 }]",
  ],
])("a comparison that is confounded with %s says so, and has no number or figure", (confounded, yaml) => {
  const types = confounded === "task" ? "any: [a], modify: [e]" : "any: [a, b]";
  const report = buildReport(drawDesign(designOf(`${yaml}\ntasks: { types: { ${types} } }`)));
  expect(report.comparisons[0]).toMatchObject({ outcome: "score", confounded, estimate: null, p: null });
  expect(flat(report)).toContain(`is confounded with ${confounded}`);
  expect(reportPage(report)).not.toMatch(/Figure R|Figure 2/);
});

describe("a study that declares its analysis", () => {
  const study = designOf(`${TWO_ARMS}${TASKS}periods: [{ minutes: 30, tasksPerType: 4 }]
survey: [{ id: ease, type: scale, text: How easy was it? }]
analysis: { primary: [ease, seconds_to_pass], secondary: [score], exclude: [failed_attention_check] }`);
  const dataset = drawDesign(study, { help: (row) => (row.arm === "chat" ? 2 : 0) });
  dataset.tables.participants = ["p1", "p2"].map((participant_id, failed) => ({
    ...{ participant_id, arm: "chat", status: "completed", version: 1, mode: "live" },
    attention_checks_failed: failed,
  }));
  const report = buildReport(dataset);

  test("leads with those outcomes, and corrects each family on its own", () => {
    const [ease, time, score, other] = report.comparisons;
    expect([ease, time, score].map(({ outcome }) => outcome)).toEqual(["ease", "seconds_to_pass", "score"]);
    const [low, high] = [ease, time].sort((a, b) => a.p - b.p);
    expect([low.pHolm, high.pHolm]).toEqual([2 * low.p, Math.max(2 * low.p, high.p)]);
    expect([score.pHolm, other.pHolm]).toEqual([score.p, null]);
    expect(flat(report)).toMatch(
      /Time to pass, up to \d+ s, was shorter in the Chat condition \(restricted mean \d+ s, n = 1\d\)/,
    );
    expect(reportPage(report)).toContain("Kaplan–Meier");
  });

  test("leaves out those whom its rules exclude, and counts people", () => {
    expect(report.comparisons.slice(0, 3).map(({ n }) => n)).toEqual([23, 23, 23]);
    expect(flat(report)).toContain("exclude 1 participant who failed an attention check");
  });

  const version = (number, declared) => ({ version: number, savedAt: "2026-01-02", declared });
  const { baselineRating, proactiveRating, ...now } = study.analysis;
  const live = (declared) => ({ ...version(1, declared), consentedAt: "2026-01-05" });
  test.each([
    [live(now), "declared in version 1, saved on 2026-01-02, before the first live participant"],
    [live({ ...now, primary: ["score"] }), "! The analysis was declared or changed after the first live"],
    [live({ ...now, exclude: [] }), "exclusion rules: none"],
    [null, "no live participant has taken part yet"],
  ])("says whether it did so before the first live participant: %#", (firstLive, words) => {
    const declarations = { exported: version(2, now), newest: version(2, now), firstLive };
    expect(flat(buildReport({ ...dataset, declarations }))).toContain(words);
  });
});

test("a question after each period is compared within participants, even if its rows give only the condition", () => {
  const study = designOf(`${CROSSOVER}${TASKS}periods:
  [&p { minutes: 9, survey: [{ id: ease, type: scale, text: How easy was it? }] }, *p]`);
  const dataset = drawDesign(study, { help: (row) => (row.condition === "chat" ? 2 : 0) });
  const answers = dataset.tables.answers.map((row) => ({ ...row, period: null }));
  for (const tables of [dataset.tables, { ...dataset.tables, answers }]) {
    const ease = buildReport({ ...dataset, tables }).comparisons.find(({ outcome }) => outcome === "ease");
    expect(ease).toMatchObject({ level: "chat", against: "alone", design: "within" });
    expect(ease.interval[0]).toBeGreaterThan(0);
  }
});

test("a test that nobody has reached yet still leads, so that the training score cannot stand in for it", () => {
  const study = designOf(
    `${TWO_ARMS}${TASKS}periods: [{ minutes: 9 }, { minutes: 9, role: test, condition: alone }]`,
  );
  const dataset = drawDesign(study);
  for (const row of dataset.tables.attempts.filter(({ period }) => period === 2))
    Object.assign(row, { status: "not_reached", tests_passed: null, tests_total: null });
  expect(flat(buildReport(dataset))).toMatch(/═ Test score: there are no results to compare so far/);
});

test("a tick-all question is out of those who were asked, and what a study lacks is left out", () => {
  const study = designOf(`arms: { all: { conditions: [chat] } }\n${TASKS}periods: [{ minutes: 9 }]
survey:
  - { id: tools, type: multiple, text: Which?, options: [Lint, Debug], required: false }
  - { id: ease, type: scale, text: How easy was it? }`);
  const own = (person) => ({ participant_id: `p${person}` });
  const attempts = csv(
    { ...ATTEMPT, arm: "all", condition: "chat", period: 1, task: "a", tests_passed: 5 },
    people(4).map(own),
  );
  const answers = csv({ question: "ease", answer: 3 }, [
    ...people(4).map(own),
    { ...own(0), question: "tools", answer: '["Lint"]' },
  ]);
  const page = reportPage(reportOn(attempts, answers, { study }));
  expect(page).toContain("1 of 4 (25%)");
  expect(page).not.toMatch(/Preference|Order effects|funnel/);
  expect(reportOn(attempts, ANSWERS_HEADER, { study }).warnings.join()).toContain(
    "answers.csv has no answers",
  );
<<<<<<< HEAD
=======
});

test("a counterbalanced study whose first participant is confounded keeps the paper's figures", () => {
  const report = buildReport(drawDesign(bundledStudy("need-help"), { participants: 1 }));
  expect(report.comparisons[0].confounded).not.toBeNull();
  expect(flat(report)).toContain("more participants may remove the confounding");
  expect(reportPage(report)).toContain("figure-3-productivity.svg");
>>>>>>> analysis
});
