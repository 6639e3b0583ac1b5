import { average } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import type { Sample } from "../data/sample";
import { distinct } from "../statistics/describe";
import type { Layout } from "./layout";
import type { Observation, Outcome } from "./outcome";

export type Grouped = Pick<Outcome, "by" | "levels" | "observations">;

/** For observations whose level is the condition that they were made under. */
export function underConditions({ design }: Sample, observations: Observation[]): Grouped {
  const levels = distinct([design.reference, ...design.conditions.map(({ id }) => id)]);
  return { by: "condition", levels, observations };
}

/**
 * For what is measured after the treatment. The arm is the treatment, unless the same people are measured after
 * each of several conditions. Then each value belongs to the condition that came before it.
 */
export function afterTreatment(sample: Sample, layout: Layout, observations: Observation[]): Grouped {
  const { design, armOf } = sample;
  const following = observations.flatMap((row) => {
    const level = row.period === null ? null : layout.lastCondition(row.participant, row.period);
    return level === null ? [] : { ...row, level };
  });
  const crossed = [...groupBy(following, (row) => row.participant).values()].some((rows) =>
    rows.some((row) => row.level !== rows[0]?.level),
  );
  if (crossed) return underConditions(sample, following);
  return {
    by: "arm",
    levels: distinct([layout.referenceArm, ...design.arms.map(({ id }) => id)]),
    observations: observations.map((row) => ({ ...row, level: armOf.get(row.participant) ?? "" })),
  };
}

/** Gives each observation its participant's mean of `before`. */
export function withPretest(observations: Observation[], before: Observation[]): Observation[] {
  if (before.length === 0) return observations;
  const own = groupBy(before, (row) => row.participant);
  return observations.map((row) => {
    const values = own.get(row.participant)?.map(({ value }) => value);
    return { ...row, pretest: values ? average(values) : null };
  });
}
