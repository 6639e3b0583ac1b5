import { describe, expect, test } from "vitest";
import { average } from "@/lib/base/shared/arithmetic";
import { seededRandom } from "@/lib/base/shared/random";
import { drawTrial, PLANTED } from "../fixtures/draw-trial";
import { meanOf, shareOf } from "../statistics/describe";
import { direction, estimateEffect } from "./estimate";

const TRIALS = 1000;
/** Weighted by their moments, people's mean struggle is 0.6, so 40% of moments are errors and 36% are blocks. */
const TRUTHS = { all: 0.4 * PLANTED.error + 0.36 * PLANTED.block, ...PLANTED };

/** The assistant speaks more often to people in trouble, within a trigger as well as between them. */
const chance = (trigger, hadError) => (trigger === "error" ? 0.7 : hadError ? 0.5 : 0.3);
const gain = (moments) => average(moments.map((row) => row.score_gain));

function simulate(participants) {
  const trials = Array.from({ length: TRIALS }, (_, seed) => {
    const { moments } = drawTrial({ seed, participants, chance });
    const silent = gain(moments.filter((row) => !row.assigned));
    return Object.keys(TRUTHS).map((name) => {
      const own = moments.filter(({ trigger }) => name === "all" || trigger === name);
      // The naive comparison: what followed this help, against what followed no help.
      return {
        ...estimateEffect(own, "score_gain"),
        naive: gain(own.filter((row) => row.assigned)) - silent,
      };
    });
  });
  return Object.entries(TRUTHS).map(([name, truth], place) => {
    const effects = trials.map((trial) => trial[place]);
    const result = {
      ...{ name, truth, ...meanOf(effects.map(({ estimate }) => estimate)) },
      naive: average(effects.map(({ naive }) => naive)),
      covered: shareOf(effects, ({ interval: [low, high] }) => low < truth && truth < high).share,
      found: shareOf(effects, (effect) => direction(effect) !== 0).share,
    };
    if (process.env.FULL_TESTS) console.info(participants, JSON.stringify(result));
    return result;
  });
}

describe.each(process.env.FULL_TESTS ? [15, 30, 60, 100] : [30])("with %i participants", (participants) => {
  const results = simulate(participants);

  test("93% to 97% of intervals hold the true effect", () => {
    for (const { name, covered } of results) {
      expect(covered, name).toBeGreaterThanOrEqual(0.93);
      expect(covered, name).toBeLessThanOrEqual(0.97);
    }
  });

  // The estimate is a ratio of sums, so it has a slight bias of its own in a very small trial.
  test.runIf(participants >= 30)("the estimates recover each effect, and the naive comparison none", () => {
    for (const { name, truth, mean, se, naive } of results) {
      expect(Math.abs(mean - truth), name).toBeLessThan(3 * se);
      expect(Math.abs(naive - truth), name).toBeGreaterThan(1);
    }
  });
});

test.runIf(process.env.FULL_TESTS)(
  "with rare gains and a rare draw, false verdicts stay near one in twenty",
  () => {
    const random = seededRandom("rare gains");
    const rates = [30, 60, 120].map((participants) => {
      const effects = Array.from({ length: TRIALS }, () => {
        const moments = Array.from({ length: 10 * participants }, (_, place) => ({
          participant_id: `p${place % participants}`,
          probability: 0.2,
          assigned: random() < 0.2,
          score_before: 20 * Math.floor(5 * random()),
          score_gain: random() < 0.05 ? 20 * Math.ceil(4 * random()) : 0,
        }));
        return estimateEffect(moments, "score_gain");
      });
      const excluding = shareOf(effects, (effect) => direction({ ...effect, sparse: false }) !== 0).share;
      const verdicts = shareOf(effects, (effect) => direction(effect) !== 0).share;
      console.info(participants, "rare gains", JSON.stringify({ excluding, verdicts }));
      return verdicts;
    });
    // Three standard errors of the simulation above 5%.
    expect(Math.max(...rates)).toBeLessThan(0.071);
  },
);
