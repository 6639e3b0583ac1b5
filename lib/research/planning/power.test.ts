import { pnorm, pt, qt } from "lib-r-math.js";
import { describe, expect, test } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { CROSSOVER, designOf, studyFile, TWO_ARMS } from "@/lib/research/analysis/fixtures/draw-design";
import { normalDraws } from "./normal";
import { estimateFromPilot } from "./pilot";
import { planAnalysis, plannableOutcomes } from "./planned-analysis";
import { plannedDataset } from "./planned-dataset";
import { simulatePower } from "./power";
import { powerRequestSchema } from "./request";
import { powerPage } from "./view/power-html";
import { powerText } from "./view/power-text";

const SIMULATIONS = process.env.FULL_TESTS ? 20_000 : 1000;
const tasks = (...ids) => `tasks: { types: { any: [${ids}] } }\n`;
const ONE_TASK = `${TWO_ARMS}${tasks("a")}periods: [{ minutes: 10 }]\n`;
const FOUR_TASKS = `${TWO_ARMS}${tasks("a", "b", "c", "d")}periods: [{ minutes: 600, tasksPerType: 4 }]\n`;
const PAIRED = `${CROSSOVER}${tasks("a")}periods: [&p { minutes: 10, tasks: [a] }, *p]\n`;
const PRETESTED = `${TWO_ARMS}${tasks("a", "b")}periods:
  [&test { minutes: 5, role: test, condition: alone, tasks: [a] }, { minutes: 5, tasks: [b] }, *test]\n`;

const powerOf = (yaml, request, options = {}) =>
  simulatePower(planAnalysis(designOf(yaml)), powerRequestSchema.parse(request), options);

/** The power of a two-sided t test, from the non-central t distribution. */
function tTest(shift, df, alpha = 0.05) {
  const critical = qt(1 - alpha / 2, df);
  return 1 - pt(critical, df, shift) + pt(-critical, df, shift);
}

describe("power agrees with the t-test's formula", () => {
  const ONE_OF_TWO = `${ONE_TASK}analysis: { primary: [score, completed] }`;
  test.each([
    ["two groups", ONE_TASK, 10, 128, tTest(0.5 * Math.sqrt(32), 126)],
    ["two small groups", ONE_TASK, 20, 20, tTest(Math.sqrt(5), 18)],
    ["no effect", ONE_TASK, 0, 40, 0.05],
    ["the mean of four tasks", FOUR_TASKS, 10, 60, tTest((0.5 / Math.sqrt(0.625)) * Math.sqrt(15), 58)],
    ["a crossover", PAIRED, 10, 34, tTest(0.5 * Math.sqrt(34), 32)],
    // Chance differences on the pre-test cost the equal of one participant.
    ["a pre-test", PRETESTED, 10, 80, tTest((0.5 / Math.sqrt(0.75)) * Math.sqrt(79 / 4), 77)],
    ["one of two primary outcomes", ONE_OF_TWO, 15, 60, tTest(0.75 * Math.sqrt(15), 58, 0.025)],
  ])("for %s", async (name, yaml, effect, size, expected) => {
    const { curves } = await powerOf(yaml, {
      effect,
      sd: 20,
      participants: [size],
      simulations: SIMULATIONS,
    });
    const { power } = curves[0].points[0];
    if (process.env.FULL_TESTS) console.info(name, power, expected);
    expect(Math.abs(power - expected)).toBeLessThan(3 * Math.sqrt((expected * (1 - expected)) / SIMULATIONS));
  });

  test("for the number needed, which is 52 at d = 0.8", async () => {
    const power = await powerOf(ONE_TASK, { effect: -16, sd: 20, simulations: 500 });
    const [{ neededRange, points }] = power.curves;
    expect(points).toHaveLength(8);
    expect(neededRange[0]).toBeLessThanOrEqual(52);
    expect(neededRange[1]).toBeGreaterThanOrEqual(52);
    expect(neededRange[1] - neededRange[0]).toBeLessThan(14);
    expect(powerText(power)).toMatch(/Chat against Alone: about 5\d participants in all give 80% power/);
    expect(powerPage(power)).toContain("Target: 80%");
  });
});

test("tasks completed have the power of a test of two proportions", async () => {
  const request = { outcome: "completed", effect: 0.25, mean: 0.4, participants: [120], simulations: 1000 };
  const { curves } = await powerOf(ONE_TASK, request);
  const expected = pnorm(0.25 / Math.sqrt((0.4 * 0.6 + 0.65 * 0.35) / 60) - qt(0.975, 118));
  expect(Math.abs(curves[0].points[0].power - expected)).toBeLessThan(0.045);
});

test("time to pass has about a t-test's power with no limit, and less when most people run out of time", async () => {
  const request = {
    outcome: "seconds_to_pass",
    effect: -60,
    mean: 600,
    sd: 90,
    participants: [60],
    simulations: 400,
  };
  const at = async (minutes) =>
    (await powerOf(ONE_TASK.replace("minutes: 10", `minutes: ${minutes}`), request)).curves[0].points[0]
      .power;
  // The spread shrinks with the mean, to 81 seconds.
  expect(Math.abs((await at(600)) - tTest(60 / Math.sqrt((90 ** 2 + 81 ** 2) / 30), 58))).toBeLessThan(0.065);
  expect(await at(7)).toBeLessThan(0.2);
});

describe("a pilot gives back what its data was made from", () => {
  function pilotOf(yaml, id, fill) {
    const study = designOf(yaml);
    const random = seededRandom("pilot");
    const dataset = plannedDataset(study, 400, random);
    const normal = normalDraws(random);
    const people = new Map(dataset.tables.attempts.map((row) => [row.participant_id, normal()]));
    for (const row of dataset.tables.attempts) {
      const noise = Math.sqrt(0.6) * people.get(row.participant_id) + Math.sqrt(0.4) * normal();
      Object.assign(row, fill(noise, Number(row.condition === "chat"), Number(row.task === "b")));
    }
    const outcome = plannableOutcomes(planAnalysis(study)).find((own) => own.id === id);
    return { dataset, found: estimateFromPilot(dataset, outcome) };
  }
  const score = (noise, chat, hard) => ({
    tests_passed: 50 + 10 * noise + 8 * chat - 15 * hard,
    tests_total: 100,
  });
  const near = (value, within) => expect.toSatisfy((own) => Math.abs(own - value) < within);

  test.each([
    ["between", FOUR_TASKS],
    ["within", PAIRED],
  ])("for scores %s participants", (_, yaml) => {
    expect(pilotOf(yaml, "score", score).found).toMatchObject({
      effects: { chat: near(8, 2.5) },
      sd: near(10, 0.8),
      correlation: near(0.6, 0.08),
    });
  });

  test("for a pre-test", () => {
    expect(pilotOf(PRETESTED, "test_score", score).found.pretestCorrelation).toEqual(near(0.6, 0.08));
  });

  test("for times, of which a third are censored", () => {
    const { found } = pilotOf(FOUR_TASKS, "seconds_to_pass", (noise, chat) => {
      const needed = (400 - 100 * chat) * Math.exp(0.5 * noise - 0.125);
      const status = needed > 380 ? "timed_out" : "submitted";
      return { status, seconds: Math.min(380, needed), seconds_to_pass: needed > 380 ? null : needed };
    });
    expect(found).toMatchObject({
      mean: near(400, 30),
      sd: near(213, 30),
      effects: { chat: near(-100, 30) },
      correlation: near(0.6, 0.1),
    });
  });

  test("but what is given comes first, and an effect from a pilot is warned of", async () => {
    const pilot = pilotOf(FOUR_TASKS, "score", score).dataset;
    const power = await powerOf(FOUR_TASKS, { sd: 30, participants: [8], simulations: 100 }, { pilot });
    expect(power).toMatchObject({
      assumptions: { sd: 30 },
      sources: { sd: "given", effects: "pilot", correlation: "pilot" },
    });
    expect(powerText(power)).toContain("! The effect comes from the pilot");
  });
});

const FIXED_ORDER = PAIRED.replace("[alone, chat]", "[alone, chat], order: fixed");
test.each([
  [ONE_TASK, { sd: 20 }, "Give the effect"],
  [ONE_TASK, { effect: 5 }, "standard deviation"],
  [ONE_TASK, { effect: { caht: 5 }, sd: 20 }, "Give an effect for chat"],
  [ONE_TASK, { effect: 500, sd: 20 }, "a range of 100"],
  [ONE_TASK, { outcome: "scoer", effect: 5, sd: 20 }, 'Did you mean "score"?'],
  [ONE_TASK, { outcome: "completed", effect: 0.5, mean: 0.6 }, "below 1"],
  [ONE_TASK, { outcome: "seconds_to_pass", effect: -60, mean: 50, sd: 9 }, "above 0"],
  [FOUR_TASKS, { effect: 5, sd: 20, participants: [2000, 1900], simulations: 20_000 }, "too long"],
  [FIXED_ORDER, { effect: 5, sd: 20 }, "confounded with period"],
])("a request that cannot be answered says why: %#", async (yaml, request, words) => {
  await expect(powerOf(yaml, request)).rejects.toThrow(words);
});

test("a question that only one arm is asked cannot be planned for", () => {
  const ids = plannableOutcomes(planAnalysis(studyFile("studies/learning.yaml"))).map(({ id }) => id);
  expect(ids.slice(0, 2)).toEqual(["test_score", "quiz"]);
  expect(ids).not.toContain("helpful");
});
