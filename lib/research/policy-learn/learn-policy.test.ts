import { expect, test } from "vitest";
import { parse } from "yaml";
import { randomiseSchema } from "@/lib/definitions/study/schema/randomise";
import { drawTrial, trialDataset } from "@/lib/research/analysis/fixtures/draw-trial";
import { heldOutValue, splitParticipants } from "./held-out-value";
import { learnPolicy } from "./learn-policy";
import { learnedText } from "./learned-text";

const trial = drawTrial({ seed: 1, participants: 100, effects: { error: 4, block: -4, idle: 0 } });
const learn = (changes = {}, options = {}) => learnPolicy(trialDataset({ ...trial, ...changes }), options);
const usual = learn();
const heldOut = new Set(splitParticipants(trial.moments).heldOut);
const rates = ({ triggers }) => Object.fromEntries(triggers.map(({ trigger, rate }) => [trigger, rate]));
const prose = (learned) => learnedText(learned).replaceAll("\n", " ");

test("it prints settings that a study file accepts, with their value", () => {
  const text = learnedText(usual);
  const { randomise } = parse(/^randomise:.*?\n\n/ms.exec(text)[0]);
  expect(randomiseSchema.parse(randomise)).toEqual(usual.settings);
  expect(randomise).toMatchObject({ byTrigger: { error: 0.8, block: 0 }, windowSeconds: 120 });
  expect(prose(usual)).toMatch(/chosen on 50 participants and tested together on the other 50/);
  expect(prose(usual)).toMatch(/\+0\.\d\d percentage points against the trial's rates \(95% CI 0\.\d\d to /);
});

test("the held-out participants judge the rates, and have no part in choosing them", () => {
  const moments = trial.moments.map((row) =>
    heldOut.has(row) ? { ...row, score_gain: -row.score_gain } : row,
  );
  const reversed = learn({ moments });
  expect(rates(reversed)).toEqual(rates(usual));
  expect(reversed).toMatchObject({ verdict: "worse", settings: null });
});

test("the order of the rows changes nothing", () => {
  expect(learn({ moments: trial.moments.toReversed() })).toEqual(usual);
});

test("a least gain drops a trigger that only interrupts, and counts against each interruption", () => {
  const demanding = learn({}, { minGain: 2 });
  expect(rates(demanding)).toEqual({ error: 0.8, block: 0, idle: 0 });
  // Errors are 40% of the moments, and are spoken at 80% of the time, at a cost of 2 each.
  const free = heldOutValue(splitParticipants(trial.moments), (row) => rates(demanding)[row.trigger], 0);
  expect(free.estimate - demanding.value.overSilence.estimate).toBeCloseTo(0.4 * 0.8 * 2, 1);
});

test("a trigger that was never randomised keeps its rate", () => {
  const moments = trial.moments.map((row) =>
    row.trigger === "idle" ? { ...row, probability: 1, assigned: true } : row,
  );
  expect(learn({ moments }).settings.byTrigger).toEqual({ error: 0.8, block: 0, idle: 1 });
});

const unscored = (every) =>
  trial.moments.map((row, place) => (place % every ? row : { ...row, score_gain: null }));

test.each([
  ["too_few", { attempts: trial.attempts.slice(0, 12) }],
  ["unscored", { moments: unscored(5) }],
  ["unscored", { moments: unscored(1) }],
  ["too_few", { moments: trial.moments.map((row) => ({ ...row, score_gain: 0 })) }],
  ["no_change", { moments: trial.moments.map((row) => ({ ...row, score_gain: 20 })) }],
  [
    "not_confirmed",
    {
      moments: trial.moments.map((row) =>
        heldOut.has(row) ? { ...row, score_gain: 20 * (row.number % 2) } : row,
      ),
    },
  ],
])("it says that the data cannot tell, and gives no settings (%s)", (doubt, changes) => {
  const learned = learn(changes);
  expect(learned).toMatchObject({ verdict: "cannot_tell", doubt, settings: null });
  expect(prose(learned)).toMatch(/^The data cannot tell/);
  expect(prose(learned)).not.toMatch(/randomise:|NaN/);
});

test("a few unscored moments are reported", () => {
  expect(prose(learn({ moments: unscored(1000) }))).toMatch(/! Not scored yet, and left out: 4 of /);
});

test("several conditions are combined with a warning, unless one is chosen", () => {
  const attempts = trial.attempts.map((row, place) => ({ ...row, condition: place < 30 ? "one" : "two" }));
  expect(learn({ attempts }).warnings.join()).toContain("combines the conditions one, two");
  expect(learn({ attempts }, { condition: "ONE" }).participants).toEqual({ learning: 15, heldOut: 15 });
  expect(() => learn({ attempts }, { condition: "three" })).toThrow('in a condition "three"');
});

test("an export with no trial in it is refused", () => {
  expect(() => learn({ moments: undefined })).toThrow("There is no moments.csv");
  const unread = {
    ...trialDataset({ ...trial, moments: undefined }),
    problems: ["moments.csv: row 3: bad."],
  };
  expect(() => learnPolicy(unread)).toThrow("row 3");
  expect(() => learn({ moments: [] })).toThrow("No moment was randomised");
});
