import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";
import { groupBy } from "@/lib/base/shared/group-by";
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

const CONTROL_NAMES = /^(?:none|control|off|unaided|solo|no[-_ ].*|without.*)$/i;

export interface Level {
  id: string;
  label: string;
}

export interface Design {
  baseline: string;
  /** What `comparisons` are against: the baseline if one is named, else the condition that looks like a control. */
  reference: string;
  baselineRating: string;
  proactiveRating: string;
  /** All of the study's, in its order, then any others in the tables. */
  conditions: Level[];
  /**
   * Those in the tables. An arm takes its colour from its one condition other than the baseline. `name` is what the
   * report calls it.
   */
  arms: (Level & { name: string; condition: string | null })[];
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
  const training = attempts.filter((row) => row.role === "training");
  const counted = training.length > 0 ? training : attempts;
  const met = present("arm").map((id) => ({
    id,
    conditions: distinct(counted.filter((row) => row.arm === id).map((row) => row.condition)),
  }));
  const isNamed =
    (chosenBaseline ?? study?.analysis.baseline) !== undefined || conditionIds.includes(ASSUMED.baseline);
  const reference = isNamed
    ? baseline
    : (likelyControl(
        conditionIds.filter((id) => counted.some((row) => row.condition === id)),
        [counted, attempts.filter((row) => row.role !== "practice")],
        study !== null,
      ) ?? baseline);
  const owned = met.map(({ id, conditions }) => {
    const own = conditions.length > 1 ? conditions.filter((each) => each !== reference) : conditions;
    return { id, condition: own.length === 1 ? (own[0] ?? null) : null };
  });
  // An arm that stands for one condition goes by that condition's name, so that the report has one name for both.
  const arms = owned.map(({ id, condition }) => {
    const standsFor =
      study && owned.filter((arm) => arm.condition === condition).length === 1 ? condition : null;
    const own = study?.arms[id]?.label;
    const name = own ?? labelOf(conditionIds.includes(id) ? id : (standsFor ?? id));
    return { id, label: own ?? labelOf(id), name, condition };
  });
  const { baselineRating, proactiveRating } = study?.analysis ?? ASSUMED;
  const conditions = conditionIds.map((id) => ({ id, label: labelOf(id) }));
  return {
    design: {
      baseline,
      reference,
      baselineRating,
      proactiveRating,
      conditions,
      arms,
      tasks: present("task"),
    },
    attempts,
  };
}

/**
 * The one condition that every arm has, in the first set of attempts where there is one. Failing that, the study's
 * first, or one with a control's usual name.
 */
function likelyControl(ids: string[], sets: Attempt[][], inStudyOrder: boolean): string | undefined {
  for (const attempts of sets) {
    const arms = [...groupBy(attempts, (row) => row.arm).values()];
    const common = ids.filter((id) => arms.every((rows) => rows.some((row) => row.condition === id)));
    if (common.length === 1) return common[0];
  }
  return (inStudyOrder ? undefined : ids.find((id) => CONTROL_NAMES.test(id))) ?? ids[0];
}

export function labelIn(levels: Level[], id: string): string {
  return levels.find((level) => level.id === id)?.label ?? id;
}
