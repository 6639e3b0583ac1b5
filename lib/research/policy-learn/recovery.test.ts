import { expect, test } from "vitest";
import { drawTrial, PLANTED, trialDataset, VARYING } from "@/lib/research/analysis/fixtures/draw-trial";
import { shareOf } from "@/lib/research/analysis/statistics/describe";
import { learnPolicy } from "./learn-policy";

const SHARES = { error: 0.4, block: 0.36, idle: 0.24 };

function rates(trials, participants, effects) {
  const all = Array.from({ length: trials }, (_, seed) =>
    learnPolicy(trialDataset(drawTrial({ seed, participants, effects }))),
  );
  const choice = ({ triggers }, id) => triggers.find(({ trigger }) => trigger === id).choice;
  const truth = ({ triggers }) =>
    triggers.reduce(
      (sum, { trigger: id, rate }) => sum + SHARES[id] * (rate - VARYING[id]) * (effects[id] ?? 0),
      0,
    );
  const isBetter = ({ verdict }) => verdict === "better";
  const result = {
    better: shareOf(all, isBetter).share,
    right: shareOf(all, (own) => choice(own, "error") === "raise" && choice(own, "block") === "drop").share,
    wrong: shareOf(all, (own) => choice(own, "error") === "drop" || choice(own, "block") === "raise").share,
    covered: shareOf(
      all.filter(({ value }) => value.overTrial),
      (own) => own.value.overTrial.interval[0] < truth(own) && truth(own) < own.value.overTrial.interval[1],
    ),
  };
  if (process.env.FULL_TESTS) console.info(participants, effects, result);
  return result;
}

test("with 100 participants, it keeps the trigger that helps and drops the one that harms", () => {
  const { right, wrong } = rates(process.env.FULL_TESTS ? 1000 : 20, 100, PLANTED);
  expect(right).toBeGreaterThanOrEqual(0.85);
  expect(wrong).toBe(0);
});

test.runIf(process.env.FULL_TESTS)(
  "93% to 97% of held-out intervals hold the value of the rates tested",
  () => {
    const { covered } = rates(1000, 40, PLANTED);
    expect(covered.share).toBeGreaterThanOrEqual(0.93);
    expect(covered.share).toBeLessThanOrEqual(0.97);
  },
);

test("with no effect, it seldom claims an improvement", () => {
  expect(rates(process.env.FULL_TESTS ? 1000 : 60, 40, {}).better).toBeLessThanOrEqual(0.025);
});
