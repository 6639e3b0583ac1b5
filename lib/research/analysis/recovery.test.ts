import { expect, test } from "vitest";
import { selectSample } from "./data/sample";
import { drawStudy } from "./fixtures/draw-study";
import { datasetOf } from "./fixtures/tables";
import { periodMeasures } from "./measures/periods";
import { preference } from "./measures/preference";
import { productivity } from "./measures/productivity";
import { meanOf, shareOf } from "./statistics/describe";

const STUDIES = 500;
const PLANTED = { suggest: 18, "suggest-preview": 12, persistent: 6 };

function reports(firstSeed, effects) {
  return Array.from({ length: STUDIES }, (_, index) => {
    const { attempts, answers } = drawStudy({ seed: firstSeed + index, effects });
    const sample = selectSample(datasetOf(attempts, answers));
    return { productivity: productivity(sample), ...periodMeasures(sample), preference: preference(sample) };
  });
}

test("a planted effect is recovered without bias, and about 95% of intervals hold it", () => {
  const all = reports(0, PLANTED);
  for (const [condition, planted] of Object.entries(PLANTED)) {
    const effects = all.map((report) =>
      report.productivity.effects.find((row) => row.condition === condition),
    );
    const { mean, se } = meanOf(effects.map((effect) => effect.estimate));
    expect(se).toBeLessThan(0.25);
    expect(Math.abs(mean - planted)).toBeLessThan(3 * se);
  }
  const effects = all.flatMap((report) => report.productivity.effects);
  const { share } = shareOf(
    effects,
    ({ condition, interval: [low, high] }) => low < PLANTED[condition] && PLANTED[condition] < high,
  );
  expect(share).toBeGreaterThan(0.925);
  expect(share).toBeLessThan(0.97);
});

test("with no effect, about 5% of tests reject", () => {
  const all = reports(STUDIES, {});
  const pValues = {
    "per attempt": all.flatMap((report) => report.productivity.effects.map((row) => row.clusteredP)),
    "per period": all.flatMap((report) => report.periodScore.effects.map((row) => row.clusteredP)),
    preference: all.map((report) => report.preference.anova.p),
  };
  expect(pValues["per attempt"]).toHaveLength(3 * STUDIES);
  for (const [name, values] of Object.entries(pValues)) {
    const { share } = shareOf(values, (p) => p < 0.05);
    expect(share, name).toBeGreaterThan(0.03);
    expect(share, name).toBeLessThan(0.075);
  }
});
