import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { listTests } from "@/lib/base/python/list-tests";
import type { Grader } from "@/lib/base/python/server/grader";
import { isAppError } from "@/lib/base/shared/errors";
import { parseTask } from "../parse-task";
import { MAX_IMPORT_BYTES } from "../realhumaneval";
import type { TaskFiles } from "../task";
import type { ImportedTasks, ImportProgress } from "../task-check";
import { importTasks } from "./import-tasks";
import { readTaskFolder } from "./read-task-folder";

interface Options {
  files: string[];
  out: string;
  /** Replace folders that hold something else, such as a task that was edited after its import. */
  force?: boolean;
  onTask?(progress: ImportProgress): void;
}

export interface ImportReport {
  imported: { id: string; folder: string; tests: number }[];
  failures: ImportedTasks["failures"];
  warnings: string[];
}

/** Imports files into a folder of task folders. A bad file or task does not hold up the others. */
export async function importTaskFiles(
  grader: Grader,
  { files, out, force, onTask }: Options,
): Promise<ImportReport> {
  const { imported, failures, warnings }: ImportReport = { imported: [], failures: [], warnings: [] };
  for (const file of files) {
    try {
      const result = await importTasks(
        grader,
        { file, text: await readTextFile(file, MAX_IMPORT_BYTES) },
        onTask,
      );
      failures.push(...result.failures);
      warnings.push(...(result.warnings ?? []));
      for (const [id, taskFiles] of Object.entries(result.tasks)) {
        const folder = path.join(out, id);
        const isTaken = imported.some((task) => task.id === id);
        if ((isTaken || !force) && (await holdsSomethingElse(folder, taskFiles))) {
          const remedy = isTaken ? "An earlier file has a task of this name." : "Use --force to replace it.";
          failures.push({ name: id, error: `${folder} already exists and differs. ${remedy}` });
        } else if (!isTaken) {
          await mkdir(folder, { recursive: true });
          for (const [name, text] of Object.entries(taskFiles))
            await writeFile(path.join(folder, name), text);
          imported.push({ id, folder, tests: listTests(parseTask(id, taskFiles)).length });
        }
      }
    } catch (error) {
      if (!isAppError(error) || error.code === "unavailable") throw error;
      failures.push({ name: path.basename(file), error: error.message });
    }
  }
  return { imported, failures, warnings };
}

async function holdsSomethingElse(folder: string, files: TaskFiles): Promise<boolean> {
  return existsSync(folder) && !isDeepStrictEqual(await readTaskFolder(folder).catch(() => null), files);
}
