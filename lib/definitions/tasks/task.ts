import { z } from "zod";
import type { TestSuite } from "@/lib/base/python/list-tests";
import { PYTEST, packagesFor } from "@/lib/base/python/packages";
import { type ProjectSuite, testFilesIn } from "@/lib/base/python/project";
import type { Pin } from "@/lib/base/python/wheel-names";
import { type Tree, textFiles } from "@/lib/base/shared/file-tree";
import type { Script } from "./script";

/** The files of task format 1, in the order in which a version stores them. */
export const ONE_FILE_NAMES = ["task.yaml", "statement.md", "starter.py", "solution.py", "tests.py"] as const;

/** A task folder's files by path. Versions store this, so a task reads the same wherever it came from. */
export type TaskFiles = Tree;
export const taskFilesSchema: z.ZodType<TaskFiles> = z.record(
  z.string(),
  z.union([z.string(), z.strictObject({ base64: z.base64() })]),
);

/** Task format 1. */
export interface OneFileTask extends TestSuite {
  title: string;
  statement: string;
  starter: string;
  solution: string;
  project?: undefined;
}

/** Task format 2. */
export interface ProjectTask extends ProjectSuite {
  title: string;
  statement: string;
  project: ProjectSuite["project"] & {
    /** The file that Run runs. */
    entry: string | null;
    /** The images that the statement can show. */
    images: Tree;
    /** For prompts only. */
    notes: string;
    script: Script;
    /** The packages that come from PyPI. */
    pins: Pin[];
  };
}

export type Task = OneFileTask | ProjectTask;

export function hasHiddenTests({ project }: Task): boolean {
  return !project || testFilesIn(project.hiddenTests).length > 0;
}

/** What Python must have loaded to run the task. */
export function runtimePackages({ packages, project }: Task): string[] {
  return project ? [...packages, PYTEST] : packages;
}

/** What a browser loads before these tasks start. */
export function packagesOfTasks(tasks: Task[]): string[] {
  const codes = tasks.flatMap((task) =>
    task.project
      ? [task.starter, task.solution, task.project.readOnly].flatMap((tree) => Object.values(textFiles(tree)))
      : [task.starter, task.solution],
  );
  return packagesFor(codes, tasks.flatMap(runtimePackages));
}

/** In a fixed order, so that a version's hash depends on the content alone. */
export function inFixedOrder(files: TaskFiles): TaskFiles {
  const rank = (path: string): number => (ONE_FILE_NAMES as readonly string[]).indexOf(path) >>> 0;
  return Object.fromEntries(Object.entries(files).sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1)));
}
