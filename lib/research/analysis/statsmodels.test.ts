import { describe, expect, test } from "vitest";
import { close } from "./fixtures/close";
import expected from "./fixtures/expected.json";
import { reportOn } from "./fixtures/tables";

const byCondition = (effects) =>
  Object.fromEntries(effects.map(({ condition, ...rest }) => [condition, rest]));

describe.each(expected.studies)("statsmodels, on $name", (study) => {
  const report = reportOn(study.attempts, study.answers);

  test("gives the same estimates, standard errors, p-values and intervals", () => {
    expect(byCondition(report.productivity.effects)).toEqual(close(study.effects));
  });

  test("gives the same per-period model and order checks", () => {
    expect(byCondition(report.periodScore.effects)).toEqual(close(study.periodEffects));
    expect(report.periodScore.comparison).toBe(study.carryOver ? "within" : "between");
    if (!study.carryOver) return expect(report.order.carryOver).toBeNull();
    expect(report.order.periodEffects).toMatchObject([close(study.secondPeriod)]);
    expect(report.order.carryOver).toMatchObject(close(study.carryOver));
  });

  test("gives the same F and Tukey pairs", () => {
    expect(report.preference.anova).toMatchObject(close(study.anova));
    const alphabetical = report.preference.tukey.map(({ a, b, difference, p }) =>
      a < b ? { a, b, difference, p } : { a: b, b: a, difference: -difference, p },
    );
    expect(alphabetical).toHaveLength(study.tukey.length);
    for (const pair of study.tukey) expect(alphabetical).toContainEqual(close(pair));
  });
});
