import { type Mismatch, unknownName } from "./mismatch";
import type { Period } from "./period";
import type { Study } from "./study";

const NEED_TASKS = [
  "condition",
  "taskTypes",
  "taskMinutes",
  "tasks",
  "taskConditions",
  "taskSurvey",
] as const;

export function* periodProblems(study: Study): Iterable<Mismatch> {
  const { periods } = study;
  if (periods.every(({ minutes }) => minutes === undefined))
    yield { path: ["periods"], message: "at least one period needs minutes, so that it can have tasks" };
  if (periods[0]?.laterSession)
    yield { path: ["periods", 0, "laterSession"], message: "the first period cannot be a later session" };
  for (const [index, period] of periods.entries()) {
    const problems = period.minutes === undefined ? untimedProblems(period) : timedProblems(study, period);
    for (const { path, message } of problems) yield { path: ["periods", index, ...path], message };
  }
}

function* untimedProblems(period: Period): Iterable<Mismatch> {
  const isSet = (value: unknown): boolean =>
    typeof value === "object" ? Object.keys(value ?? {}).length > 0 : value !== undefined;
  // A forgotten `minutes` must not silently turn a period of tasks into a questionnaire.
  const key = NEED_TASKS.find((name) => isSet(period[name])) ?? (period.tasksPerType > 1 && "tasksPerType");
  if (key) yield { path: ["minutes"], message: `a period with ${key} needs minutes` };
  else if (period.instructions.trim() === "" && period.survey.length === 0) {
    const message = "give it minutes, or for a stage with no tasks, instructions to read or a survey";
    yield { path: ["minutes"], message };
  }
}

function* timedProblems({ conditions, tasks }: Study, period: Period): Iterable<Mismatch> {
  const known = Object.keys(conditions);
  if (period.condition) yield* unknownName("condition", period.condition, known, ["condition"]);
  for (const [type, condition] of Object.entries(period.taskConditions)) {
    const path = ["taskConditions", type];
    yield* unknownName("task type", type, Object.keys(tasks.types), path);
    yield* unknownName("condition", condition, known, path);
    const isUsed = period.tasks
      ? period.tasks.some((task) => tasks.types[type]?.includes(task))
      : (period.taskTypes?.includes(type) ?? true);
    if (!isUsed && Object.hasOwn(tasks.types, type))
      yield { path, message: `this period has no tasks of the type "${type}"` };
  }
  if ((period.taskMinutes ?? 0) > (period.minutes ?? 0))
    yield { path: ["taskMinutes"], message: "a task cannot have more minutes than its period" };
  if (!period.tasks) return;
  for (const [index, task] of period.tasks.entries())
    yield* unknownName("task", task, Object.values(tasks.types).flat(), ["tasks", index]);
  if (new Set(period.tasks).size < period.tasks.length)
    yield { path: ["tasks"], message: "a task is listed twice" };
  if (period.taskTypes || period.tasksPerType > 1)
    yield { path: ["tasks"], message: "give either tasks, or taskTypes and tasksPerType" };
}

/** How many tasks a period draws from a type. One that lists its tasks draws none. */
export function tasksDrawn(period: Period, type: string): number {
  const draws = period.minutes !== undefined && !period.tasks && (period.taskTypes?.includes(type) ?? true);
  return draws ? period.tasksPerType : 0;
}
