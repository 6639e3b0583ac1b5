import type { Layout } from "../comparisons/layout";
import type { Attempt, DataRow } from "../data/dataset";
import { byCondition, detailsOf, perParticipant, type Sample, scoreOf } from "../data/sample";
import { clusteredMean, type Mean } from "../statistics/describe";

export interface Progress {
  /** Ended attempts with a score that are left out, because their progress has not been scored or cannot be. */
  unscored: number;
  /** `minutes` starts at 0, and has the percentage of tests passed after each whole minute of a task. */
  conditions: { condition: string; n: number; minutes: Mean[] }[];
}

type Course = Attempt & { byMinute: number[]; final: number };

function courseOf(attempt: Attempt, rows: DataRow<"progress">[]): Course | [] {
  const final = scoreOf(attempt);
  const minutes = rows.filter(({ kind }) => kind === "minute").sort((a, b) => a.seconds - b.seconds);
  const byMinute = minutes.flatMap(({ seconds, tests_passed: passed, tests_total: total }, minute) =>
    passed !== null && total > 0 && seconds === 60 * minute ? (100 * passed) / total : [],
  );
  const isWhole = byMinute.length > 0 && byMinute.length === minutes.length;
  return final !== null && isWhole ? { ...attempt, byMinute, final } : [];
}

/**
 * Only whole minutes count, since runs and moments come more often in some conditions. An attempt that has ended
 * keeps its final score, or the later minutes would show only the slowest people.
 */
export function progress(sample: Sample, layout: Layout): Progress {
  const { rowsOf } = detailsOf(sample, "progress");
  const ended = sample.attempts.filter((row) => scoreOf(row) !== null && layout.partOf(row) === "treatment");
  const courses = ended.flatMap((attempt) => courseOf(attempt, rowsOf(attempt)));
  const longest = courses.reduce((most, { byMinute }) => Math.max(most, byMinute.length), 0);
  return {
    unscored: ended.length - courses.length,
    conditions: byCondition(sample, courses).map(({ condition, rows }) => ({
      condition,
      n: rows.length,
      minutes: Array.from({ length: longest + 1 }, (_, minute) =>
        clusteredMean(perParticipant(rows, ({ byMinute, final }) => byMinute[minute] ?? final)),
      ),
    })),
  };
}
