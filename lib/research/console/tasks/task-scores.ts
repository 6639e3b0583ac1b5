import { filesToGrade } from "@/lib/base/python/project";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import type { Task } from "@/lib/definitions/tasks/task";

export interface PastScore {
  /** The version whose tests gave it. */
  version: number;
  passed: number;
  total: number;
}

/** GET /api/admin/studies/[study]/tasks/[task]/scores. */
export interface TaskScores {
  /** Attempts that have ended, previews among them. */
  attempts: number;
  /** Those last scored by other tests than the latest version's. */
  outdated: number;
  waiting: number;
  failed: number;
  /** Attempts whose score a regrade changed, with every score that they have had, oldest first. */
  changed: { attempt: string; participant: string; mode: Mode; scores: PastScore[] }[];
}

/** Whether two states of a task would give any code the same score. */
export function gradeAlike(a: Task | undefined, b: Task | undefined): boolean {
  const basis = (task?: Task): string => {
    const tests = task?.project ? [filesToGrade(task, {}), task.project.wheels] : task?.tests;
    const subtasks = task?.subtasks.map((subtask) => ({ ...subtask, title: undefined }));
    return JSON.stringify([tests, task?.packages, task?.cpuSeconds, subtasks]);
  };
  return basis(a) === basis(b);
}
