import { pt, qt } from "lib-r-math.js";
import { expect, test } from "vitest";
import { orThrow } from "@/lib/base/input/problem";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { designOf, TWO_ARMS } from "@/lib/research/analysis/fixtures/draw-design";
import { drawTrial, trialDataset } from "@/lib/research/analysis/fixtures/draw-trial";
import { planAnalysis, plannableOutcomes } from "./planned-analysis";
import { simulatePower } from "./power";
import { powerRequestSchema } from "./request";
import { powerText } from "./view/power-text";
import { preregistration } from "./view/preregistration";

const SIMULATIONS = process.env.FULL_TESTS ? 20_000 : 400;
const WORK = "tasks: { types: { any: [a] } }\nperiods: [{ minutes: 20 }]\n";

function plan(suggestions, arms = "trial: { conditions: [trial] }") {
  const conditions = `conditions: { alone: {}, trial: { assistant: { suggestions: { ${suggestions} } } } }\n`;
  const yaml = `format: 1\nid: trial\ntitle: Trial\nconsent: A test.\n${conditions}arms: { ${arms} }\n${WORK}`;
  return planAnalysis(orThrow(parseStudy(yaml), "trial"));
}

const IDLE = "triggers: [idle], randomise: {}";
const EVEN = plan(IDLE);
const TWO_TRIGGERS = plan(
  "triggers: [idle, error, block], randomise: { byTrigger: { error: 0.8, block: 0 } }",
);
const powerOf = (planned, request, options = {}) =>
  simulatePower(planned, powerRequestSchema.parse(request), options);

/** The non-central t, for a gain with a standard deviation of 10. It holds only for large trials. */
function formula({ effect, people, moments, probability, effectSd = 0 }) {
  // A number of moments that is uniform from half to one and a half times its mean has 13/12 of its mean's square.
  const variance =
    100 / (moments * probability * (1 - probability)) +
    effectSd ** 2 * (13 / 12 + (1 - probability) / (moments * probability));
  const [shift, df] = [effect / Math.sqrt(variance / people), people - 3];
  // Above 50 participants the variance is not corrected, so it is too small by a participant's mean leverage.
  const critical = qt(0.975, df) * Math.sqrt(1 - 13 / 12 / people);
  return 1 - pt(critical, df, shift) + pt(-critical, df, shift);
}

test.each([
  ["an even draw", EVEN, { effect: 1.6 }, 150, 0.5],
  ["no effect", EVEN, { effect: 0 }, 150, 0.5],
  ["an effect that varies", EVEN, { effect: 1.6, effectSd: 6 }, 150, 0.5],
  ["a rare draw", plan("triggers: [idle], randomise: { probability: 0.2 }"), { effect: 1.6 }, 150, 0.2],
  [
    "one arm of two",
    plan(IDLE, "a: { conditions: [alone] }, b: { conditions: [trial] }"),
    { effect: 1.6 },
    300,
    0.5,
  ],
])("power agrees with the formula for %s", async (name, planned, given, size, probability) => {
  const request = {
    sd: 10,
    moments: 8,
    effectSd: 0,
    ...given,
    participants: [size],
    simulations: SIMULATIONS,
  };
  const { power } = (await powerOf(planned, request)).curves[0].points[0];
  const expected = formula({ ...request, people: 150, probability });
  if (process.env.FULL_TESTS) console.info(name, power, expected);
  expect(Math.abs(power - expected)).toBeLessThan(3 * Math.sqrt((expected * (1 - expected)) / SIMULATIONS));
});

test("each randomised trigger has a curve, and effects that cancel do not set the sizes", async () => {
  const request = {
    effect: { error: 6, idle: -3 },
    moments: { error: 5, idle: 10 },
    sd: 10,
    simulations: 100,
  };
  const power = await powerOf(TWO_TRIGGERS, request);
  expect(power.assumptions.effects).toEqual({ all: 0, idle: -3, error: 6 });
  expect(power.curves.map(({ level, needed }) => [level, needed !== null && needed < 60])).toEqual([
    ["all", false],
    ["idle", true],
    ["error", true],
  ]);
  expect(powerText(power)).toMatch(/Speaking \(run with an error\) against silence: about \d+ participants/);
  expect(preregistration(TWO_TRIGGERS, { power })).toMatch(
    /0\.8 at `error` moments.*5 error and 10 idle moments/s,
  );
  expect(preregistration(TWO_TRIGGERS)).not.toMatch(/nothing to be compared|CR2/);
});

test("a pilot gives the moments and the standard deviation", async () => {
  const trial = drawTrial({ seed: 1, participants: 20 });
  const request = { effect: 2, participants: [12], simulations: 100 };
  const power = await powerOf(TWO_TRIGGERS, request, { pilot: trialDataset(trial) });
  expect(power.trial.moments.error).toBe(trial.moments.filter((row) => row.trigger === "error").length / 20);
  expect(power.assumptions.sd).toBeCloseTo(12.5, 0);
  const small = trialDataset({ ...trial, attempts: trial.attempts.slice(0, 5) });
  await expect(powerOf(TWO_TRIGGERS, request, { pilot: small })).rejects.toThrow("at least 6 participants");
});

test.each([
  [{}, "Give the number of moments that a participant meets"],
  [{ moments: { error: 5 } }, "for each trigger that is randomised: idle, error"],
  [{ moments: 5, effect: { block: 1 } }, "Give an effect for idle or error"],
])("missing or stray assumptions are refused (%#)", async (request, message) => {
  await expect(powerOf(TWO_TRIGGERS, { effect: 1, sd: 10, ...request })).rejects.toThrow(message);
});

test("a study that does not randomise moments is offered none of this", async () => {
  const planned = planAnalysis(designOf(TWO_ARMS + WORK));
  expect(plannableOutcomes(planned).map(({ id }) => id)).not.toContain("score_gain");
  expect(preregistration(planned)).not.toContain("moment");
  await expect(powerOf(planned, { effect: 1, sd: 10, moments: 5 })).rejects.toThrow("randomises moments");
});
