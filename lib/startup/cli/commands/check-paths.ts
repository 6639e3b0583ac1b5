import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import type { Grader } from "@/lib/base/python/server/grader";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import { imageWarnings, languageWarnings } from "@/lib/definitions/study/schema/text-problems";
import { readStudyFile } from "@/lib/definitions/study/server/read-study-file";
import { parseTask } from "@/lib/definitions/tasks/parse-task";
import { readTask } from "@/lib/definitions/tasks/read-task";
import { checkTask } from "@/lib/definitions/tasks/server/check-task";
import { listFolder, loadTask } from "@/lib/definitions/tasks/server/read-task-folder";
import { withWheels } from "@/lib/definitions/tasks/server/with-wheels";
import { ONE_FILE_NAMES, type Task } from "@/lib/definitions/tasks/task";
import type { TaskCheck } from "@/lib/definitions/tasks/task-check";

export interface PathCheck extends TaskCheck {
  /** A path, or for a study's task its id. */
  name: string;
}

const NOTHING_RUN = { solution: null, starter: null, problems: [], warnings: [] };

/** Checks study files with their tasks, task folders, and folders of either. Each distinct task runs once. */
export async function* checkPaths(grader: Grader, paths: string[]): AsyncGenerator<PathCheck> {
  const seen = new Set<string>();

  async function* checkOnce(name: string, task: Task, warnings: string[] = []): AsyncGenerator<PathCheck> {
    const key = JSON.stringify(task);
    if (seen.has(key)) return;
    seen.add(key);
    const check = await checkTask(grader, task);
    yield { name, ...check, warnings: [...warnings, ...check.warnings] };
  }

  async function* check(target: string): AsyncGenerator<PathCheck> {
    try {
      if (!existsSync(target)) throw new AppError("not_found", `${target} does not exist.`);
      const folder = path.basename(target) === "task.yaml" ? path.dirname(target) : target;
      if (isTaskFolder(folder)) {
        const { ignored } = await readTask(folder, await listFolder(folder));
        const unused = ignored.map((file) => `${folder}/${file} is no part of a task, so it is ignored.`);
        yield* checkOnce(folder, await loadTask(folder), unused);
      } else if ((await stat(target)).isDirectory()) {
        for (const entry of await entriesToCheck(target)) yield* check(entry);
      } else {
        const { study, tasks } = await readStudyFile(target);
        yield {
          name: target,
          ...NOTHING_RUN,
          warnings: [...languageWarnings(study), ...imageWarnings(study)],
        };
        for (const [id, files] of Object.entries(tasks))
          yield* checkOnce(`task ${id}`, parseTask(id, await withWheels(id, files, process)));
      }
    } catch (error) {
      if (!isAppError(error) || error.code === "unavailable") throw error;
      yield { name: target, ...NOTHING_RUN, problems: [error.message] };
    }
  }

  for (const target of paths) yield* check(target);
}

/** Any one file marks it, so that a folder that lacks another is reported rather than passed over. */
function isTaskFolder(folder: string): boolean {
  return ONE_FILE_NAMES.some((name) => existsSync(path.join(folder, name)));
}

async function entriesToCheck(folder: string): Promise<string[]> {
  const entries = (await readdir(folder))
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => path.join(folder, name))
    .filter((entry) => /\.ya?ml$/i.test(entry) || isTaskFolder(entry));
  if (entries.length === 0)
    throw new AppError("invalid", `${folder} contains no task folders or study files.`);
  return entries;
}
