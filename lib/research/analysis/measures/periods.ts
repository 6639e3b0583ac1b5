import { average } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import type { Attempt } from "../data/dataset";
import { periodProgress } from "../data/progress";
import {
  byCondition,
  type Explained,
  type LeftOut,
  leftOut,
  perParticipant,
  type Sample,
  scoreOf,
} from "../data/sample";
import {
  clusteredMean,
  distinct,
  known,
  type Mean,
  meanOf,
  type Share,
  shareOf,
} from "../statistics/describe";
import { type Coefficient, fitLinearModel, indicators } from "../statistics/linear-model";
import { type EffectsModel, estimateEffects, type Scored } from "./effects";

interface Period extends Scored {
  arm: string;
  period: number;
}

interface PeriodScore extends EffectsModel {
  /** Between, where nobody has met two conditions. */
  comparison: "within" | "between";
  leftOut: LeftOut[];
  means: ({ condition: string } & Mean)[];
}

interface OrderCheck extends Explained {
  periods: number[];
  /** `byPeriod` follows `periods`. */
  means: { condition: string; byPeriod: Mean[] }[];
  /** Each later period over the first. */
  periodEffects: ({ period: number } & Coefficient)[];
  /** The mean score of those who began with the baseline, over that of those who met it later. */
  carryOver: (Coefficient & { n: number }) | null;
}

export interface PeriodMeasures {
  periodScore: PeriodScore;
  /** Of the tasks assigned in periods that began and are over. */
  tasksReached: ({ condition: string } & Share)[];
  order: OrderCheck;
}

export function periodMeasures(sample: Sample): PeriodMeasures {
  const all = [
    ...groupBy(sample.attempts, (row) => `${row.period} ${row.condition} ${row.participant_id}`).values(),
  ];
  const progressOf = periodProgress(sample);
  const begun = all.filter(([first]) => progressOf(first) !== "not_begun");
  const over = begun.filter(([first]) => progressOf(first) === "over");
  const scored = over.flatMap(scorePeriod);

  const people = [...groupBy(scored, (row) => row.participant_id).values()];
  const within = people.some((rows) => distinct(rows.map((row) => row.condition)).length > 1);
  const used = within ? people.filter((rows) => rows.length > 1) : people;
  const rows = used.flat();
  const periods = distinct(rows.map((row) => row.period)).sort((a, b) => a - b);
  const { factorEffects, ...model } = estimateEffects(sample, rows, {
    factor: { name: "period", levels: periods, of: (row) => row.period },
    within,
  });
  const conditions = byCondition(sample, rows);

  return {
    periodScore: {
      comparison: within ? "within" : "between",
      ...model,
      leftOut: leftOut({
        "never begun": all.length - begun.length,
        "still running": begun.length - over.length,
        "not fully graded": over.length - scored.length,
        "with no other period to compare with": scored.length - rows.length,
      }),
      means: conditions.map(({ condition, rows }) => ({
        condition,
        ...clusteredMean(perParticipant(rows, (row) => row.score)),
      })),
    },
    tasksReached: byCondition(sample, over.flat()).map(({ condition, rows }) => ({
      condition,
      ...shareOf(rows, (row) => row.status !== "not_reached"),
    })),
    order: {
      periods,
      means: conditions.map(({ condition, rows }) => ({
        condition,
        byPeriod: periods.map((period) =>
          meanOf(rows.filter((row) => row.period === period).map((row) => row.score)),
        ),
      })),
      ...orderEffects(sample, used, periods, factorEffects),
    },
  };
}

/** Each assigned task weighs the same, and one never opened scores 0. */
function scorePeriod(attempts: Attempt[]): Period | [] {
  const [first] = attempts;
  const scores = attempts
    .filter((row) => row.tests_total !== 0)
    .map((row) => (row.status === "not_reached" ? 0 : scoreOf(row)));
  if (!first || scores.length === 0 || scores.includes(null)) return [];
  const { participant_id, arm, condition, period } = first;
  return { participant_id, arm, condition, period, score: average(known(scores)) };
}

function orderEffects(
  { design }: Sample,
  people: Period[][],
  periods: number[],
  periodTerms: (Coefficient | null)[],
): Omit<OrderCheck, "periods" | "means"> {
  if (periods.length < 2) {
    return {
      periodEffects: [],
      carryOver: null,
      explanations: ["Order can be checked once two periods have scores."],
    };
  }
  const periodEffects = periods.slice(1).flatMap((period, index) => {
    const coefficient = periodTerms[index];
    return coefficient ? { period, ...coefficient } : [];
  });
  const arms = design.arms.map(({ id }) => id).slice(1);
  const crossed = people.flatMap((rows) => {
    const [first] = rows;
    if (!first || distinct(rows.map((row) => row.condition === design.baseline)).length < 2) return [];
    const terms = [Number(first.condition === design.baseline), ...indicators(arms, first.arm)];
    return { outcome: average(rows.map((row) => row.score)), terms, cluster: first.participant_id };
  });
  const [baselineFirst] = crossed.length > 0 ? fitLinearModel(crossed).coefficients : [];
  const carryOver = baselineFirst ? { ...baselineFirst, n: crossed.length } : null;
  const explanations = [
    periodEffects.length < periods.length - 1 &&
      "The effect of a period cannot be separated from that of its condition, since the order does not vary in these rows.",
    !carryOver &&
      "The check for carry-over needs an arm in which some participants had the baseline first and others had it later.",
    [...periodEffects, carryOver].some((effect) => effect?.clusteredSe === null) &&
      "There are too few participants, or too little variation, for some standard errors.",
  ].filter((text) => text !== false);
  return { periodEffects, carryOver, explanations };
}
