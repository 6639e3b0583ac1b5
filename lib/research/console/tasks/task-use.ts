import type { Study } from "@/lib/definitions/study/schema/study";

/** How many tasks of a type each participant is given. */
export function tasksDrawn({ periods }: Study, type: string): number {
  return periods
    .filter(({ taskTypes }) => taskTypes?.includes(type) ?? true)
    .reduce((sum, { tasksPerType }) => sum + tasksPerType, 0);
}

/** Tasks that the study lists but that assignment never picks, which is easy to miss after adding one. */
export function tasksNeverGiven(study: Study): string[] {
  return Object.entries(study.tasks.types).flatMap(([type, ids]) => {
    const drawn = tasksDrawn(study, type);
    return drawn === 0 || study.tasks.order === "fixed" ? ids.slice(drawn) : [];
  });
}
