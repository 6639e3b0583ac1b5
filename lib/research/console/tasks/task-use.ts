import { tasksDrawn } from "@/lib/definitions/study/schema/period-problems";
import type { Study } from "@/lib/definitions/study/schema/study";

/** How many tasks a participant is given in one period. */
export function tasksInPeriod(study: Study, period: Study["periods"][number]): number {
  const types = Object.keys(study.tasks.types);
  return period.tasks?.length ?? types.reduce((sum, type) => sum + tasksDrawn(period, type), 0);
}

/** Tasks that the study lists but that assignment never picks, which is easy to miss after adding one. */
export function tasksNeverGiven({ tasks, periods }: Study): string[] {
  const listed = periods.flatMap((period) => period.tasks ?? []);
  return Object.entries(tasks.types).flatMap(([type, ids]) => {
    const drawn = periods.reduce((sum, period) => sum + tasksDrawn(period, type), 0);
    const neverDrawn = drawn === 0 || tasks.order === "fixed" ? ids.slice(drawn) : [];
    return neverDrawn.filter((id) => !listed.includes(id));
  });
}
