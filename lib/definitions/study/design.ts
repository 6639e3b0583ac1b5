import { balancedOrders } from "./balanced-orders";
import { followsArm } from "./schema/period";
import type { Study } from "./schema/study";

/** What one participant is given. */
export interface Schedule {
  arm: string;
  /** `conditions` has one for each task, and is there only if they are not all the period's. */
  periods: { condition: string; tasks: string[]; conditions?: string[] }[];
}

/** One participant's order of their arm's conditions, of the task types, and of each type's tasks. */
interface Orders {
  conditions: string[];
  types: string[];
  tasks: [type: string, tasks: string[]][];
}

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

export function isCounterbalanced({ arms }: Study): boolean {
  return Object.values(arms).some((arm) => arm.order !== "fixed" && new Set(arm.conditions).size > 1);
}

export function scheduleOf(study: Study, arm: string, orders: Orders): Schedule {
  const byPeriod = conditionsByPeriod(study, orders.conditions);
  const unused = new Map(orders.tasks.map(([type, tasks]) => [type, [...tasks]]));
  const periods = study.periods.map((period, index) => {
    if (period.minutes === undefined) return { condition: "", tasks: [] };
    const round = orders.types.filter((type) => period.taskTypes?.includes(type) ?? true);
    const turns = Array.from({ length: period.tasksPerType }, () => round).flat();
    const tasks = period.tasks ?? turns.flatMap((type) => unused.get(type)?.splice(0, 1) ?? []);
    const condition = byPeriod[index] ?? "";
    const byTask = tasks.map((task) => {
      const own = Object.entries(period.taskConditions).find(([type]) =>
        study.tasks.types[type]?.includes(task),
      );
      return own?.[1] ?? condition;
    });
    return { condition, tasks, ...(byTask.some((own) => own !== condition) && { conditions: byTask }) };
  });
  return { arm, periods };
}

/** Enough schedules for each order of conditions in each arm to meet every type and task in every place. */
export function typicalSchedules(study: Study): Schedule[] {
  const types = Object.entries(study.tasks.types);
  const longest = Math.max(types.length, ...types.map(([, tasks]) => tasks.length));
  const taskOrders = Array.from({ length: study.tasks.order === "fixed" ? 1 : longest }, (_, turn) => ({
    types: rotated(Object.keys(study.tasks.types), turn),
    tasks: types.map(([type, tasks]): [string, string[]] => [type, rotated(tasks, turn)]),
  }));
  return Object.entries(study.arms).flatMap(([arm, own]) =>
    (own.order === "fixed" ? [own.conditions] : balancedOrders(own.conditions)).flatMap((conditions) =>
      taskOrders.map((orders) => scheduleOf(study, arm, { conditions, ...orders })),
    ),
  );
}

export function rotated(items: string[], turns: number): string[] {
  const start = turns % items.length;
  return [...items.slice(start), ...items.slice(0, start)];
}

/** The number of the first period of each session. A study with no later session gives [1]. */
export function sessionStarts({ periods }: Study): number[] {
  return periods.flatMap(({ laterSession }, index) => (index === 0 || laterSession ? index + 1 : []));
}

/** Both count from 1. */
export function sessionOfPeriod(study: Study, period: number): number {
  return sessionStarts(study).filter((start) => start <= period).length;
}
