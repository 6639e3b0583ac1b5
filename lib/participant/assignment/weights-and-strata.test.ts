import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { studySchema } from "@/lib/definitions/study/schema/study";
import { assign } from "./assign";
import { stratumOf } from "./stratum";

function recruit(weights: number[], strata: number[], seed: number) {
  const study = studySchema.parse({
    ...{ format: 1, id: "s", title: "S", consent: "", conditions: { c: {} }, periods: [{ minutes: 5 }] },
    arms: Object.fromEntries(weights.map((weight, arm) => [`a${arm}`, { weight, conditions: ["c"] }])),
    tasks: { types: { t: ["x", "y"] } },
  });
  const people = [];
  for (const stratum of strata) {
    const cells = (isSame: boolean) =>
      people.filter((one) => (one.stratum === stratum) === isSame).map(({ cell }) => cell);
    people.push({ stratum, ...assign(study, cells(true), seededRandom(seed, people.length), cells(false)) });
  }
  return people;
}

test("each stratum is in exactly the ratio of the weights at each multiple of their sum", () => {
  const weights = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 3 });
  const strata = fc.array(fc.nat(2), { minLength: 40, maxLength: 40 });
  const property = fc.property(weights, strata, fc.nat(), (shares, arrivals, seed) => {
    const people = recruit(shares, arrivals, seed);
    const block = shares.reduce((a, b) => a + b);
    for (const stratum of [0, 1, 2]) {
      const own = people.filter((one) => one.stratum === stratum);
      for (let blocks = 1; blocks * block <= own.length; blocks++) {
        const counts = shares.map(
          (_, arm) => own.slice(0, blocks * block).filter((one) => one.arm === `a${arm}`).length,
        );
        expect(counts).toEqual(shares.map((share) => share * blocks));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("equal arms stay within one of each other overall, however small the strata", () => {
  for (let seed = 0; seed < 20; seed++) {
    const people = recruit([1, 1], [0, 1, 2, 3, 4, 5, 6, 7], seed);
    expect(people.filter(({ arm }) => arm === "a0")).toHaveLength(4);
  }
});

test("weights of 50 and 50 act as 1 and 1", () => {
  const arrivals = Array(8).fill(0);
  expect(recruit([50, 50], arrivals, 3)).toEqual(recruit([1, 1], arrivals, 3));
});

test("numbers fall into the ranges that the cuts make", () => {
  expect([0, 2, "4.5", 5, "n/a", ""].map((value) => stratumOf(value, [2, 5]))).toEqual([
    "under 2",
    "2 to under 5",
    "2 to under 5",
    "5 or more",
    null,
    null,
  ]);
});
