import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { orThrow } from "@/lib/base/input/problem";
import { seededRandom } from "@/lib/base/shared/random";
import { balancedOrders } from "@/lib/definitions/study/balanced-orders";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { type Study, studySchema } from "@/lib/definitions/study/schema/study";
import { assign, type Plan } from "./assign";

const needHelp = orThrow(parseStudy(readFileSync("studies/need-help.yaml", "utf8")), "need-help.yaml");

function design(parts: object): Study {
  const conditions = { a: {}, b: {}, c: {}, d: {} };
  return studySchema.parse({ format: 1, id: "s", title: "S", consent: "", conditions, ...parts });
}

function recruit(study: Study, count: number, seed = 1, plans: Plan[] = []) {
  for (let joined = 0; joined < count; joined++) {
    plans.push(
      assign(
        study,
        plans.map(({ cell }) => cell),
        seededRandom(seed, plans.length),
      ),
    );
  }
  return plans;
}

/** A choice as it shows in the plan, and how many ways it can go. */
type Factor = [of: (plan: Plan) => unknown, levels: number];

/** The widest gap between a factor's levels, among those who share all factors before it. */
function imbalance(plans: Plan[], [factor, ...inner]: Factor[]): number {
  if (!factor) return 0;
  const [of, levels] = factor;
  const keys = plans.map((plan) => String(of(plan)));
  const groups = [...new Set(keys)].map((key) => plans.filter((_, index) => keys[index] === key));
  if (groups.length > levels) throw new Error(`More than ${levels} levels: ${[...new Set(keys)]}`);
  const sizes = Array.from({ length: levels }, (_, level) => groups[level]?.length ?? 0);
  return Math.max(Math.max(...sizes) - Math.min(...sizes), ...groups.map((group) => imbalance(group, inner)));
}

function worstAtAnySize(plans: Plan[], factors: Factor[]) {
  return Math.max(...plans.map((_, index) => imbalance(plans.slice(0, index + 1), factors)));
}

const conditionsOf = (plan: Plan) => plan.periods.map(({ condition }) => condition);
const tasksOf = (plan: Plan) => plan.periods.flatMap(({ tasks }) => tasks);
const buildsSystem = (task: string) => task === "storefront" || task === "todo";
const NEED_HELP_FACTORS: Factor[] = [
  [(plan) => plan.arm, 3],
  [(plan) => plan.periods[0].condition === "baseline", 2],
  [(plan) => buildsSystem(plan.periods[0].tasks[0]), 2],
  [(plan) => plan.periods[0].tasks.includes("todo"), 2],
  [(plan) => plan.periods[0].tasks.includes("sales"), 2],
];

describe("the Need Help? design", () => {
  test("balances arm, period order, starting type and task order at each N up to 200", () => {
    const balanced = (seed: number) => worstAtAnySize(recruit(needHelp, 200, seed), NEED_HELP_FACTORS) <= 1;
    fc.assert(fc.property(fc.nat(), balanced), { seed: 1, numRuns: 8 });
  });

  test("gives each person baseline and their arm, and each task once, starting both periods with one type", () => {
    for (const plan of recruit(needHelp, 48)) {
      expect(conditionsOf(plan).toSorted()).toEqual(["baseline", plan.arm]);
      expect(tasksOf(plan).toSorted()).toEqual(["sales", "storefront", "todo", "weather"]);
      const [first, second] = plan.periods.map(({ tasks }) => tasks.map(buildsSystem));
      expect(first.toSorted()).toEqual([false, true]);
      expect(second).toEqual(first);
    }
  });

  test("uses each of its 48 plans once in 48 people", () => {
    expect(new Set(recruit(needHelp, 48).map(({ periods }) => JSON.stringify(periods))).size).toBe(48);
  });

  test("repeats under one seed and differs under another", () => {
    expect(recruit(needHelp, 30, 7)).toEqual(recruit(needHelp, 30, 7));
    expect(recruit(needHelp, 30, 7)).not.toEqual(recruit(needHelp, 30, 8));
  });

  test("gives newcomers exactly the plans of those who left a full design", () => {
    const refilled = (left: number[]) => {
      const stayed = recruit(needHelp, 48).filter((_, index) => !left.includes(index));
      return imbalance(recruit(needHelp, left.length, 2, stayed), NEED_HELP_FACTORS) === 0;
    };
    fc.assert(fc.property(fc.uniqueArray(fc.nat(47), { maxLength: 30, size: "max" }), refilled), {
      seed: 1,
      numRuns: 20,
    });
  });
});

describe("other designs", () => {
  const periods = (count: number) => Array.from({ length: count }, () => ({ minutes: 5 }));

  test("four arms between participants", () => {
    const arms = Object.fromEntries([..."abcd"].map((id) => [id, { conditions: [id] }]));
    const plans = recruit(design({ arms, periods: periods(2), tasks: { types: { all: ["t", "u"] } } }), 200);
    expect(
      worstAtAnySize(plans, [
        [(plan) => plan.arm, 4],
        [tasksOf, 2],
      ]),
    ).toBe(1);
    for (const plan of plans) expect(conditionsOf(plan)).toEqual([plan.arm, plan.arm]);
  });

  test("three conditions within participants", () => {
    const arms = { all: { conditions: ["a", "b", "c"] } };
    const plans = recruit(
      design({ arms, periods: periods(3), tasks: { types: { all: ["t", "u", "v"] } } }),
      200,
    );
    expect(
      worstAtAnySize(plans, [
        [conditionsOf, 6],
        [tasksOf, 6],
      ]),
    ).toBe(1);
  });

  test.each([1, 2, 3, 4, 5])(
    "18 people meet each of three tasks six times in each of three conditions (seed %i)",
    (seed) => {
      const arms = { all: { conditions: ["a", "b", "c"] } };
      const study = design({ arms, periods: periods(3), tasks: { types: { all: ["t", "u", "v"] } } });
      const pairs = recruit(study, 18, seed).flatMap((plan) =>
        plan.periods.map(({ condition, tasks }) => condition + tasks),
      );
      const counts = [...new Set(pairs)].map((pair) => pairs.filter((other) => other === pair).length);
      expect(counts).toEqual(Array(9).fill(6));
    },
  );

  test("fixed orders, and a period that draws from one type", () => {
    const study = design({
      arms: { all: { conditions: ["a", "b"], order: "fixed" } },
      periods: [
        { minutes: 5, taskTypes: ["practice"] },
        { minutes: 5, taskTypes: ["main"], tasksPerType: 2 },
      ],
      tasks: { order: "fixed", types: { practice: ["p"], main: ["t", "u"] } },
    });
    for (const plan of recruit(study, 6)) {
      expect(plan.periods).toEqual([
        { condition: "a", tasks: ["p"] },
        { condition: "b", tasks: ["t", "u"] },
      ]);
    }
  });

  test("an arm added in a later version fills up first", () => {
    const wider = { ...needHelp, arms: { ...needHelp.arms, extra: needHelp.arms.suggest } };
    const later = recruit(wider, 4, 1, recruit(needHelp, 12)).slice(12);
    expect(later.map(({ arm }) => arm)).toEqual(["extra", "extra", "extra", "extra"]);
  });

  test.each([2, 3, 4, 5, 6, 7])(
    "%i items each take every place, and follow every other, equally often",
    (count) => {
      const rows = balancedOrders([...Array(count).keys()]);
      const times = rows.length / count;
      const tally = (keys: string[]) =>
        [...new Set(keys)].map((key) => keys.filter((other) => other === key).length);
      expect(tally(rows.flatMap((row) => row.map((item, place) => `${item}@${place}`)))).toEqual(
        Array(count ** 2).fill(times),
      );
      expect(
        tally(rows.flatMap((row) => row.slice(1).map((item, place) => `${row[place]}>${item}`))),
      ).toEqual(Array(count * (count - 1)).fill(times));
    },
  );
});
