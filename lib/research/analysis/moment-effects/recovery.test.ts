import { expect, test } from "vitest";
import { average } from "@/lib/base/shared/arithmetic";
import { drawTrial, PLANTED } from "../fixtures/draw-trial";
import { meanOf, shareOf } from "../statistics/describe";
import { direction, estimateEffect } from "./estimate";

const TRIALS = 1000;
const SIZES = process.env.FULL_TESTS ? [15, 30, 60, 100] : [30];

/** The assistant speaks far more often to people in trouble, within each trigger as well as between them. */
const chance = (trigger, hadError) => (trigger === "error" ? 0.7 : hadError ? 0.5 : 0.3);

function naive(moments) {
  const mean = (side) => average(moments.filter((row) => row.assigned === side).map((row) => row.score_gain));
  return mean(true) - mean(false);
}

test.each(SIZES)(
  "with %i participants, effects are recovered and 93% to 97% of intervals hold them",
  (participants) => {
    const trials = Array.from({ length: TRIALS }, (_, seed) => {
      const { moments } = drawTrial({ seed, participants, chance });
      const at = (trigger) =>
        estimateEffect(
          moments.filter((row) => row.trigger === trigger),
          "score_gain",
        );
      return {
        all: estimateEffect(moments, "score_gain"),
        ...{ error: at("error"), block: at("block"), idle: at("idle") },
        naive: naive(moments),
      };
    });
    // Weighted by their moments, people's mean struggle is 0.6, so 40% of moments are errors and 36% are blocks.
    const truths = { all: 0.4 * PLANTED.error + 0.36 * PLANTED.block, ...PLANTED };
    for (const [name, truth] of Object.entries(truths)) {
      const effects = trials.map((trial) => trial[name]);
      const { mean, se } = meanOf(effects.map(({ estimate }) => estimate));
      const { share } = shareOf(effects, ({ interval: [low, high] }) => low < truth && truth < high);
      const found = shareOf(effects, (effect) => direction(effect) !== 0).share;
      if (process.env.FULL_TESTS)
        console.info(participants, name, { truth, mean, se, covered: share, found });
      expect(Math.abs(mean - truth), name).toBeLessThan(3 * se);
      expect(share, name).toBeGreaterThanOrEqual(0.93);
      expect(share, name).toBeLessThanOrEqual(0.97);
    }
    const compared = meanOf(trials.map((trial) => trial.naive));
    if (process.env.FULL_TESTS) console.info(participants, "naive", compared);
    // Speaking helps on the whole, but comparing spoken with silent moments says that it harms.
    expect(truths.all).toBeGreaterThan(0.5);
    expect(compared.mean).toBeLessThan(-1);
  },
);
