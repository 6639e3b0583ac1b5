import { describe, expect, test } from "vitest";
import { close } from "./fixtures/close";
import reference from "./fixtures/reference.json";
import { reportOn } from "./fixtures/tables";
import { holm } from "./statistics/holm";
import { tInterval, twoSidedP } from "./statistics/student-t";

describe.each(reference.studies)("R, on $name", (study) => {
  const { comparisons, outcomes } = reportOn(study.attempts, study.answers);

  test("gives the same estimates, CR2 errors, degrees of freedom, p-values and intervals", () => {
    const ours = study.comparisons.map(({ outcome, level }) =>
      comparisons.find((own) => own.outcome === outcome && own.level === level),
    );
    expect(ours).toMatchObject(close(study.comparisons));
  });

  if (!study.time) return;
  test("gives the same Kaplan–Meier curves and restricted means", () => {
    const { horizon, groups } = outcomes.find(({ id }) => id === "seconds_to_pass");
    const byLevel = groups.map(({ level, mean, survival: { curve } }) => {
      const columns = Object.keys(curve[0]).map((name) => [name, curve.map((step) => step[name])]);
      return [level, { mean, ...Object.fromEntries(columns) }];
    });
    expect({ horizon, groups: Object.fromEntries(byLevel) }).toEqual(close(study.time));
  });
});

test("Holm's correction is R's, and a comparison with no test does not count", () => {
  expect(holm([null, ...reference.holm.p])).toEqual([null, ...close(reference.holm.adjusted)]);
});

test("the t distribution is R's to ten places", () => {
  for (const { t, df, p, critical } of reference.t) {
    expect(twoSidedP(-t, df)).toBeCloseTo(p, 10);
    expect(tInterval(0, 1, df)[1]).toBeCloseTo(critical, 10);
  }
});
