import type { Score } from "@/lib/base/python/score";
import type { TaskFiles } from "./task";

export interface TaskCheck {
  /** Null when the task cannot be graded at all. */
  solution: Score | null;
  starter: Score | null;
  /** Empty when the task is fit for a study. */
  problems: string[];
  /** Worth knowing, but no bar to using the task. */
  warnings: string[];
}

export interface ImportedTasks {
  /** By id. Each of these passes its check. */
  tasks: Record<string, TaskFiles>;
  /** How many tests each has. */
  tests?: Record<string, number>;
  failures: { name: string; error: string }[];
  /** From the checks of the tasks that were imported. */
  warnings?: string[];
}

export interface ImportProgress {
  name: string;
  /** Counts from 1. */
  position: number;
  total: number;
}

/** A line of the answer to POST /api/admin/tasks/import. The last is not progress. */
export type ImportLine = { checking: ImportProgress } | { imported: ImportedTasks } | { error: string };
