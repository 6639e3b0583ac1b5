import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";
import { taskIdsOf } from "@/lib/definitions/study/parse-study";
import type { Study } from "@/lib/definitions/study/schema/study";
import { distinct } from "../statistics/describe";
import type { Attempt } from "./dataset";

const MAX_LEVELS = { condition: 50, arm: 50, task: 500, period: 50 } as const;

/** What tables with no study file beside them are taken to follow: the "Need Help?" study. */
const ASSUMED = {
  conditions: ["baseline", "suggest", "suggest-preview", "persistent"],
  tasks: ["storefront", "todo", "sales", "weather"],
  baseline: "baseline",
  baselineRating: "useful_baseline",
  proactiveRating: "useful_proactive",
};

export interface Level {
  id: string;
  label: string;
}

export interface Design {
  baseline: string;
  baselineRating: string;
  proactiveRating: string;
  /** All of the study's, in its order, then any others in the tables. */
  conditions: Level[];
  /** Those in the tables. An arm takes its colour from its one condition other than the baseline. */
  arms: (Level & { condition: string | null })[];
  tasks: string[];
}

/** Ids as the study spells them, whatever their letter case in the tables. */
export function respeller(known: string[], found: string[]): (id: string) => string {
  const spelling = new Map([...found.toSorted(), ...known].map((id) => [id.toLowerCase(), id]));
  const exact = new Set(known);
  return (id) => (exact.has(id) ? id : (spelling.get(id.toLowerCase()) ?? id));
}

export function readDesign(
  study: Study | null,
  rows: Attempt[],
  chosenBaseline?: string,
): { design: Design; attempts: Attempt[] } {
  const listed = {
    condition: study ? Object.keys(study.conditions) : ASSUMED.conditions,
    arm: study ? Object.keys(study.arms) : ASSUMED.conditions,
    task: study ? taskIdsOf(study) : ASSUMED.tasks,
  };
  const valuesOf = (attempts: Attempt[], column: keyof typeof MAX_LEVELS): string[] =>
    distinct(attempts.map((attempt) => String(attempt[column])));
  for (const column of Object.keys(MAX_LEVELS) as (keyof typeof MAX_LEVELS)[]) {
    const { length } = valuesOf(rows, column);
    if (length > MAX_LEVELS[column]) {
      throw new AppError(
        "too_large",
        `The attempts have ${length} ${column}s, and the limit is ${MAX_LEVELS[column]}.`,
      );
    }
  }
  const condition = respeller(listed.condition, valuesOf(rows, "condition"));
  const arm = respeller(listed.arm, valuesOf(rows, "arm"));
  const task = respeller(listed.task, valuesOf(rows, "task"));
  const attempts = rows.map((row) => ({
    ...row,
    condition: condition(row.condition),
    arm: arm(row.arm),
    task: task(row.task),
  }));
  const present = (column: keyof typeof listed): string[] => {
    const found = valuesOf(attempts, column).sort();
    return distinct([...listed[column].filter((id) => found.includes(id)), ...found]);
  };

  const conditionIds = distinct([...(study ? listed.condition : []), ...present("condition")]);
  if (chosenBaseline !== undefined && !conditionIds.includes(condition(chosenBaseline))) {
    const hint = didYouMean(chosenBaseline, conditionIds);
    throw new AppError("invalid", `There is no condition "${chosenBaseline}".${hint}`);
  }
  const usual = listed.condition.includes(ASSUMED.baseline) ? ASSUMED.baseline : listed.condition[0];
  const baseline = condition(chosenBaseline ?? study?.analysis.baseline ?? usual ?? ASSUMED.baseline);
  const labelOf = (id: string): string => study?.conditions[id]?.label ?? id;
  const arms = present("arm").map((id) => {
    const met = distinct(attempts.filter((row) => row.arm === id).map((row) => row.condition));
    const own = met.length > 1 ? met.filter((each) => each !== baseline) : met;
    return { id, label: labelOf(id), condition: own.length === 1 ? (own[0] ?? null) : null };
  });
  const { baselineRating, proactiveRating } = study?.analysis ?? ASSUMED;
  const conditions = conditionIds.map((id) => ({ id, label: labelOf(id) }));
  return {
    design: { baseline, baselineRating, proactiveRating, conditions, arms, tasks: present("task") },
    attempts,
  };
}

export function labelIn(levels: Level[], id: string): string {
  return levels.find((level) => level.id === id)?.label ?? id;
}
