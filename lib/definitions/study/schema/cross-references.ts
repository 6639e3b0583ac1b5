import { didYouMean } from "@/lib/base/input/nearest-name";
import type { Question } from "./question";
import type { Study } from "./study";
import { givesFeedback } from "./submit";

export interface Mismatch {
  path: (string | number)[];
  message: string;
}

/** Faults that no single value shows: names that point nowhere, and counts that do not add up. */
export function crossReferenceProblems(study: Study): Mismatch[] {
  return [
    ...armProblems(study),
    ...taskProblems(study),
    ...submitProblems(study),
    ...agentProblems(study),
    ...startProblems(study),
    ...surveyProblems(study),
  ];
}

function* unknownName(
  kind: string,
  name: string,
  known: string[],
  path: Mismatch["path"],
): Iterable<Mismatch> {
  if (!known.includes(name))
    yield { path, message: `there is no ${kind} "${name}".${didYouMean(name, known)}` };
}

function* armProblems({ arms, conditions, periods, analysis }: Study): Iterable<Mismatch> {
  const known = Object.keys(conditions);
  if (Object.keys(arms).length === 0) yield { path: ["arms"], message: "a study needs at least one arm" };
  for (const [id, arm] of Object.entries(arms)) {
    const path = ["arms", id, "conditions"];
    for (const [index, name] of arm.conditions.entries())
      yield* unknownName("condition", name, known, [...path, index]);
    if (arm.conditions.length !== 1 && arm.conditions.length !== periods.length) {
      yield { path, message: `list one condition, or one for each of the ${periods.length} periods` };
    }
  }
  if (analysis.baseline) yield* unknownName("condition", analysis.baseline, known, ["analysis", "baseline"]);
}

function* taskProblems({ tasks, periods }: Study): Iterable<Mismatch> {
  const known = Object.keys(tasks.types);
  if (known.length === 0) yield { path: ["tasks", "types"], message: "a study needs at least one task" };
  for (const [period, { taskTypes = [] }] of periods.entries()) {
    const path = ["periods", period, "taskTypes"];
    for (const [index, name] of taskTypes.entries())
      yield* unknownName("task type", name, known, [...path, index]);
    if (new Set(taskTypes).size < taskTypes.length) yield { path, message: "a type is listed twice" };
  }
  const seen = new Set<string>();
  for (const [type, ids] of Object.entries(tasks.types)) {
    const path = ["tasks", "types", type];
    for (const [index, id] of ids.entries()) {
      if (seen.has(id)) yield { path: [...path, index], message: `"${id}" is listed twice` };
      seen.add(id);
    }
    const drawing = periods.filter((period) => period.taskTypes?.includes(type) ?? true);
    const needed = drawing.reduce((sum, period) => sum + period.tasksPerType, 0);
    if (needed > ids.length) {
      yield { path, message: `the periods need ${needed} tasks of this type, and it has ${ids.length}` };
    }
  }
}

function* agentProblems({ conditions }: Study): Iterable<Mismatch> {
  for (const [id, { assistant }] of Object.entries(conditions)) {
    if (!assistant?.agent) continue;
    const path = ["conditions", id, "assistant", "agent", "initiative"];
    if (assistant.agent.initiative === "proactive" && !assistant.suggestions)
      yield { path, message: "a proactive agent needs suggestions, whose policy starts it" };
    if (assistant.agent.initiative === "request" && !assistant.chat.enabled)
      yield { path, message: "an agent that works on request needs chat" };
    const clash = assistant.agent.initiative === "proactive" ? ["chat", "suggestions"] : ["chat"];
    if (assistant.scripted?.some((feature) => clash.includes(feature)))
      yield {
        path: ["conditions", id, "assistant", "scripted"],
        message: "what the agent answers cannot be scripted",
      };
  }
}

function* submitProblems({ tasks: { submit } }: Study): Iterable<Mismatch> {
  if ((submit.tries ?? 1) > 1 && !givesFeedback(submit))
    yield { path: ["tasks", "submit", "tries"], message: "more than one try needs feedback, or untilPassed" };
}

function* startProblems(study: Study): Iterable<Mismatch> {
  const known = Object.values(study.tasks.types).flat();
  for (const [later, earlier] of Object.entries(study.tasks.startFrom)) {
    const path = ["tasks", "startFrom", later];
    const unknown = [later, earlier].flatMap((id) => [...unknownName("task", id, known, path)]);
    yield* unknown;
    const [first, second] = [placesOf(study, earlier), placesOf(study, later)];
    if (unknown.length === 0 && !(Math.max(...first) < Math.min(...second))) {
      const remedy = "Give them separate periods, or set tasks.order to fixed.";
      yield { path, message: `"${earlier}" must come before "${later}" for every participant. ${remedy}` };
    }
  }
}

/** The places that a task can have in a participant's plan, as numbers that sort. Infinity stands for none. */
function placesOf({ tasks, periods }: Study, task: string): number[] {
  const types = Object.keys(tasks.types);
  const type = types.find((name) => tasks.types[name]?.includes(task)) ?? "";
  const pool = tasks.types[type] ?? [];
  const isFixed = tasks.order === "fixed";
  const turns = periods.flatMap(({ taskTypes = types, tasksPerType }, period) =>
    Array.from(
      { length: taskTypes.includes(type) ? tasksPerType : 0 },
      (_, turn) =>
        // With types in any order, only the period and the turn are known.
        (period * 100 + turn) * types.length + (isFixed ? types.indexOf(type) : 0),
    ),
  );
  const places = pool.map((_, turn) => turns[turn] ?? Infinity);
  return isFixed ? places.filter((_, turn) => pool[turn] === task) : places;
}

function* surveyProblems(study: Study): Iterable<Mismatch> {
  // The same question may follow several periods, since the export says which period an answer is about.
  const outsidePeriods = new Set<string>();
  yield* questionProblems(study.screening, ["screening"], outsidePeriods);
  yield* questionProblems(study.survey, ["survey"], outsidePeriods);
  for (const [index, { survey }] of study.periods.entries()) {
    yield* questionProblems(survey, ["periods", index, "survey"], new Set(outsidePeriods));
  }
}

function* questionProblems(
  questions: Question[],
  within: Mismatch["path"],
  taken: Set<string>,
): Iterable<Mismatch> {
  for (const [index, question] of questions.entries()) {
    const path = [...within, index];
    if (taken.has(question.id))
      yield { path: [...path, "id"], message: `"${question.id}" names two questions` };
    taken.add(question.id);
    if ("min" in question && (question.min ?? -Infinity) >= (question.max ?? Infinity)) {
      yield { path: [...path, "max"], message: "must be above min" };
    }
    if (!("options" in question)) continue;
    if (new Set(question.options).size < question.options.length) {
      yield { path: [...path, "options"], message: "an option is listed twice" };
    }
    for (const rule of ["screen", "attentionCheck"] as const) {
      for (const name of question[rule]?.oneOf ?? []) {
        yield* unknownName("option", name, question.options, [...path, rule, "oneOf"]);
      }
    }
  }
}
