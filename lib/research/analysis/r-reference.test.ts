import { describe, expect, test } from "vitest";
import { close } from "./fixtures/close";
import reference from "./fixtures/reference.json";
import { reportOn } from "./fixtures/tables";
import { holm } from "./statistics/holm";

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
