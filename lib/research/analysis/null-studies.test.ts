import { expect, test } from "vitest";
import { average } from "@/lib/base/shared/arithmetic";
import { prepareAnalysis } from "./comparisons/analyse";
import { estimateOutcome } from "./comparisons/estimate";
import { CROSSOVER, designOf, drawDesign, studyFile, TWO_ARMS } from "./fixtures/draw-design";
import { shareOf } from "./statistics/describe";

const FULL = Boolean(process.env.FULL_TESTS);
const STUDIES = FULL ? 2000 : 80;
const EFFORT = "[{ id: effort, type: scale, max: 5, text: How hard was it? }]";
const TASKS = "tasks: { types: { any: [a, b, c, d] } }\n";

const rejects = ({ p }) => p !== null && p < 0.05;

const FAMILIES = [
  {
    name: "between participants",
    study: designOf(
      `${TWO_ARMS}${TASKS}periods: [&p { minutes: 20, tasksPerType: 2, survey: ${EFFORT} }, *p]`,
    ),
    outcomes: ["score", "completed", "seconds_to_pass", "effort"],
  },
  {
    name: "within participants",
    study: designOf(
      `${CROSSOVER}${TASKS}periods: [&p { minutes: 20, tasksPerType: 2, survey: ${EFFORT} }, *p]`,
    ),
    outcomes: ["score", "completed", "seconds_to_pass", "effort"],
  },
  {
    name: "three arms, each with the baseline",
    study: studyFile("studies/need-help.yaml"),
    outcomes: ["score"],
  },
  {
    name: "by arm on tests",
    study: designOf(`${TWO_ARMS}tasks: { types: { train: [a], exam: [b, c, d, e] } }
periods:
  - { minutes: 10, taskTypes: [train] }
  - { survey: ${EFFORT} }
  - &test { minutes: 16, role: test, condition: alone, taskTypes: [exam], tasksPerType: 2 }
  - *test`),
    outcomes: ["test_score", "effort"],
  },
  {
    name: "by arm on a test, with a pre-test and arms of 2 to 1",
    study: designOf(`${TASKS}arms: { alone: { conditions: [alone], weight: 2 }, chat: { conditions: [chat] } }
periods:
  - &test { minutes: 16, role: test, condition: alone, tasks: [a, b] }
  - { minutes: 10, tasks: [c] }
  - *test`),
    outcomes: ["test_score"],
  },
];

/** How often each outcome of each family is significant. `ease` raises everybody's skill alike. */
function nullRates(ease: number) {
  const rates = FAMILIES.flatMap(({ name, study, outcomes }) => {
    const tests = Array.from({ length: STUDIES }, (_, seed) => {
      const { listed } = prepareAnalysis(drawDesign(study, { seed, help: () => ease }));
      const own = listed.filter(({ outcome }) => outcomes.includes(outcome.id));
      return own.flatMap(({ outcome }) =>
        estimateOutcome(outcome).estimates.map(({ p }) => ({ id: outcome.id, p })),
      );
    }).flat();
    // Where everybody gets full marks there is no test, and nothing is rejected.
    expect(shareOf(tests, ({ p }) => p === null).share, name).toBeLessThan(0.02);
    return outcomes.map((id) => ({
      name: `${name}: ${id}`,
      rate: shareOf(
        tests.filter((row) => row.id === id),
        rejects,
      ).share,
    }));
  });
  if (FULL) console.info(rates.map(({ name, rate }) => `${name} ${rate}`).join("\n"));
  return rates;
}

// So few studies cannot judge one outcome, so they are judged together, and with room for chance.
test.skipIf(FULL)("with no effect and 24 people, about 5% of all comparisons reject", () => {
  expect(Math.abs(average(nullRates(0).map(({ rate }) => rate)) - 0.05)).toBeLessThan(0.02);
});

test.runIf(FULL)("with no effect and 24 people, 4% to 6% reject in each family", { timeout: 900_000 }, () => {
  expect(nullRates(0).filter(({ rate }) => !(rate >= 0.04 && rate <= 0.06))).toEqual([]);
});

test.runIf(FULL)("where most attempts get full marks, no more than 6% reject", { timeout: 900_000 }, () => {
  expect(nullRates(1.5).filter(({ rate }) => !(rate <= 0.06))).toEqual([]);
});
