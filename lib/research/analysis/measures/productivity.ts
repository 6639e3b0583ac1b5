import { groupBy } from "@/lib/base/shared/group-by";
import {
  byCondition,
  type Explained,
  finishedWith,
  isFinished,
  type LeftOut,
  leftOut,
  perParticipant,
  type Sample,
  scoreOf,
} from "../data/sample";
import { clusteredMean, distinct, known, type Mean, type Share, shareOf } from "../statistics/describe";
import { type EffectsModel, estimateEffects } from "./effects";

export interface Productivity extends EffectsModel {
  leftOut: LeftOut[];
  /** The percentage of tests passed, with a standard error clustered by participant. */
  means: ({ condition: string; byTask: ({ task: string } & Mean)[] } & Mean)[];
}

/** The paper's model: each attempt's percentage of tests passed, on condition and task. */
export function productivity(sample: Sample): Productivity {
  const { attempts, design } = sample;
  const scored = attempts.flatMap((attempt) => {
    const score = scoreOf(attempt);
    const { participant_id, condition, task } = attempt;
    return score === null ? [] : { participant_id, condition, task, score };
  });
  const tasks = design.tasks.filter((task) => scored.some((row) => row.task === task));
  const { factorEffects: _, ...model } = estimateEffects(sample, scored, {
    factor: { name: "task", levels: tasks, of: (row) => row.task },
  });
  const mean = (rows: typeof scored): Mean => clusteredMean(perParticipant(rows, (row) => row.score));
  const unscored = attempts.filter((row) => isFinished(row) && scoreOf(row) === null);
  const withoutTests = unscored.filter((row) => row.tests_total === 0).length;
  return {
    ...model,
    leftOut: leftOut({
      "never opened": attempts.filter((row) => row.status === "not_reached").length,
      "still in progress": attempts.filter((row) => row.status === "in_progress").length,
      "not graded": unscored.length - withoutTests,
      "with no tests": withoutTests,
    }),
    means: byCondition(sample, scored).map(({ condition, rows }) => {
      const ofTask = groupBy(rows, (row) => row.task);
      const byTask = tasks.map((task) => ({ task, ...mean(ofTask.get(task) ?? []) }));
      return { condition, ...mean(rows), byTask };
    }),
  };
}

export interface OwnTests extends Explained {
  taskTypes: string[];
  /** `byType` follows `taskTypes`. The row with no condition pools all but the baseline. */
  shares: ({ condition: string | null; byType: Share[] } & Share)[];
}

export function ownTests(sample: Sample): OwnTests {
  const { rows: attempts, explanations } = finishedWith(sample, ["own_tests"]);
  const taskTypes = distinct(known(attempts.map((row) => row.task_type))).sort();
  const groups: { condition: string | null; rows: typeof attempts }[] = byCondition(sample, attempts);
  const others = groups.filter(({ condition }) => condition !== sample.design.baseline);
  if (others.length > 1) groups.push({ condition: null, rows: others.flatMap(({ rows }) => rows) });
  const share = (rows: typeof attempts): Share => shareOf(rows, (row) => row.own_tests);
  const shares = groups.map(({ condition, rows }) => ({
    condition,
    ...share(rows),
    byType: taskTypes.map((type) => share(rows.filter((row) => row.task_type === type))),
  }));
  return { taskTypes, shares, explanations };
}
