import fc from "fast-check";
import { expect, test } from "vitest";
import { drawStudy } from "./fixtures/draw-study";
import { ATTEMPTS_HEADER, attemptsCsv, csv, reportOn } from "./fixtures/tables";
import { reportPage } from "./html/report-html";
import { reportText } from "./view/terminal";

const table = (...rows) => [ATTEMPTS_HEADER, ...rows].join("\n");

test.each([
  ["no rows", table(), /no scores to compare/],
  ["the baseline alone", table("p1,a,baseline,1,todo,submitted,1,2"), /nothing to compare it with/],
  ["no baseline", table("p1,a,suggest,1,todo,submitted,1,2"), /no scores under "baseline".*--baseline/],
  [
    "a condition that has a task to itself",
    table(
      "p1,a,baseline,1,todo,submitted,1,4",
      "p1,a,suggest,2,sales,submitted,3,4",
      "p2,a,baseline,1,todo,submitted,2,4",
      "p2,a,suggest,2,sales,submitted,2,4",
    ),
    /singular.*cannot be separated from that of the task/,
  ],
])("%s gives an explanation and no estimate", (_, attempts, explanation) => {
  const { productivity } = reportOn(attempts);
  expect(productivity.effects).toEqual([]);
  expect(productivity.explanations.join()).toMatch(explanation);
});

test("a singular design still gives the effects that it can tell", () => {
  const { attempts } = drawStudy();
  const { productivity } = reportOn(`${attempts}\nq,odd,odd,1,extra,submitted,1,2`);
  const estimates = ({ effects }) => effects.map(({ estimate }) => estimate.toFixed(6));
  expect(estimates(productivity)).toEqual(estimates(reportOn(attempts).productivity));
  expect(productivity.explanations).toEqual([expect.stringMatching(/^odd: the design is singular/)]);
});

test("equal scores give no standard error, and equal preferences no ANOVA", () => {
  const { attempts, answers } = drawStudy();
  const { productivity, preference } = reportOn(
    attempts.replace(/submitted,\d+,\d+/g, "submitted,3,7"),
    answers.replace(/baseline,\d+/g, "baseline,1"),
  );
  expect(productivity.effects[0]).toMatchObject({ estimate: expect.closeTo(0), se: null, clusteredP: null });
  expect(productivity.explanations.join()).toMatch(/fits every score exactly/);
  expect(preference).toMatchObject({ anova: null, tukey: [] });
  expect(preference.explanations.join()).toMatch(/no variance/);
});

test("a condition that one participant met has no clustered error", () => {
  const { attempts } = drawStudy();
  const lone = ["q,odd,odd,1,todo,submitted,1,9", "q,odd,odd,1,sales,submitted,7,8"];
  const { productivity } = reportOn([attempts, ...lone].join("\n"));
  expect(productivity.effects.at(-1)).toMatchObject({
    condition: "odd",
    se: expect.any(Number),
    clusteredSe: null,
    interval: null,
  });
  expect(productivity.explanations.join()).toMatch(/odd: too few participants/);
});

test("a fixed order cannot tell the condition from the period", () => {
  const rows = [1, 2, 3].flatMap((n) => [
    `p${n},a,baseline,1,todo,submitted,${n},9`,
    `p${n},a,suggest,2,todo,submitted,${n * n},9`,
  ]);
  const { periodScore, order } = reportOn(table(...rows));
  expect(periodScore.effects).toEqual([]);
  expect(periodScore.explanations.join()).toMatch(/singular.*period/);
  expect(order).toMatchObject({ periodEffects: [], carryOver: null });
  expect(order.explanations).toHaveLength(2);
});

test("with the two tables alone, each further measure says what it needs", () => {
  const { attempts, answers } = drawStudy();
  const report = reportOn(attempts, answers);
  const further = ["flow", "ownTests", "use", "timelines", "funnel", "authorship", "disruption", "fidelity"];
  for (const name of further) expect(report[name].explanations[0], name).toMatch(/^This needs/);
});

test("no small study gives a figure that is not finite, or leaves one out in silence", () => {
  const attempt = fc.record({
    person: fc.nat(5),
    condition: fc.constantFrom("baseline", "suggest", "persistent"),
    period: fc.integer({ min: 1, max: 3 }),
    task: fc.constantFrom("todo", "sales"),
    status: fc.constantFrom("submitted", "submitted", "submitted", "not_reached", "in_progress"),
    score: fc.constantFrom([0, 0], [null, null], [0, 3], [1, 3], [3, 3]),
    chars_typed: fc.nat(1),
    pauses: fc.nat(1),
  });
  const attempts = fc.uniqueArray(attempt, {
    selector: (row) => `${row.person} ${row.period} ${row.task}`,
    maxLength: 24,
    size: "max",
  });
  const ratings = fc.array(fc.nat(2), { maxLength: 12, size: "max" });
  let run = 0;
  fc.assert(
    fc.property(attempts, ratings, (rows, given) => {
      const report = reportOn(
        attemptsCsv(
          ...rows.map(({ person, score: [tests_passed, tests_total], ...rest }) => ({
            participant_id: `p${person}`,
            arm: `arm ${person % 3}`,
            tests_passed,
            tests_total,
            ...rest,
          })),
        ),
        csv(
          { participant_id: "", question: "", answer: "" },
          given.map((answer, index) => ({
            participant_id: `p${index >> 1}`,
            question: index % 2 ? "useful_baseline" : "useful_proactive",
            answer,
          })),
        ),
      );
      JSON.stringify(report, (key, value) => {
        if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
        return value;
      });
      for (const { effects, explanations } of [report.productivity, report.periodScore]) {
        const whole = effects.length > 0 && effects.every(({ clusteredP }) => clusteredP !== null);
        expect(whole || explanations.length > 0).toBe(true);
      }
      expect(report.preference.anova !== null || report.preference.explanations.length > 0).toBe(true);
      // Drawing is slow, so only every tenth report is drawn.
      const shown = run++ % 10 === 0 ? reportPage(report) : reportText(report);
      expect(shown).not.toMatch(/NaN|Infinity|undefined|null/);
    }),
    { seed: 5, numRuns: 150 },
  );
});
