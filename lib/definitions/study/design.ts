import { followsArm } from "./schema/period";
import type { Study } from "./schema/study";

/** Those that any participant can get, from their arm or from a period. */
export function conditionsInUse({ arms, periods }: Study): string[] {
  const ofArms = Object.values(arms).flatMap((arm) => arm.conditions);
  const ofPeriods = periods.flatMap(({ condition, taskConditions }) => [
    condition ?? [],
    Object.values(taskConditions),
  ]);
  return [...new Set([ofArms, ofPeriods].flat(2))];
}

/** Each period's condition, given an arm's conditions in one order. Null for a stage with no tasks. */
export function conditionsByPeriod({ periods }: Pick<Study, "periods">, ofArm: string[]): (string | null)[] {
  let turn = 0;
  return periods.map((period) =>
    followsArm(period) ? (ofArm[turn++ % ofArm.length] ?? null) : (period.condition ?? null),
  );
}

/** The number of the first period of each session. A study with no later session gives [1]. */
export function sessionStarts({ periods }: Study): number[] {
  return periods.flatMap(({ laterSession }, index) => (index === 0 || laterSession ? index + 1 : []));
}

/** Both count from 1. */
export function sessionOfPeriod(study: Study, period: number): number {
  return sessionStarts(study).filter((start) => start <= period).length;
}
