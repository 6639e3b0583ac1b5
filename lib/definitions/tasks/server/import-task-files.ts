import { existsSync } from "node:fs";
import { readFile, realpath, rm, stat } from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Grader } from "@/lib/base/python/server/grader";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import { importFolder } from "../sources/import-folder";
import { readImportText } from "../sources/import-text";
import type { TaskFiles } from "../task";
import type { ImportedTasks, ImportProgress } from "../task-check";
import { importProject, importTask } from "./import-project";
import { importTasks } from "./import-tasks";
import { listFolder, readTaskFolder, writeTaskFolder } from "./read-task-folder";

interface Options {
  /** Files and folders. */
  files: string[];
  out: string;
  /** Replace folders that hold something else, such as a task that was edited after its import. */
  force?: boolean;
  env?: Record<string, string | undefined>;
  onTask?(progress: ImportProgress): void;
}

export interface ImportReport {
  imported: { id: string; folder: string; tests: number }[];
  failures: ImportedTasks["failures"];
  warnings: string[];
}

/** Imports files and folders into a folder of task folders. A bad one does not hold up the others. */
export async function importTaskFiles(grader: Grader, options: Options): Promise<ImportReport> {
  const { imported, failures, warnings }: ImportReport = { imported: [], failures: [], warnings: [] };
  for (const source of options.files) {
    try {
      for await (const result of importPath(grader, source, options)) {
        failures.push(...result.failures);
        warnings.push(...(result.warnings ?? []));
        for (const [id, files] of Object.entries(result.tasks)) {
          const folder = path.join(options.out, id);
          const isTaken = imported.some((task) => task.id === id);
          const differs = await holdsSomethingElse(folder, files);
          const refuse = (remedy: string): void =>
            void failures.push({ name: id, error: `${folder} already exists and differs. ${remedy}` });
          if (differs && isTaken) refuse("An earlier file has a task of this name.");
          else if (differs && result.from && (await pathWithin(folder, result.from)) !== null)
            refuse("It holds what is being imported, so choose another folder for --out.");
          else if (differs && !options.force) refuse("Use --force to replace it.");
          else if (!isTaken) {
            if (differs) await removeProjectFolders(folder, files);
            await writeTaskFolder(folder, files);
            imported.push({ id, folder, tests: result.tests?.[id] ?? 0 });
          }
        }
      }
    } catch (error) {
      if (!isAppError(error) || error.code === "unavailable") throw error;
      failures.push({ name: path.basename(path.resolve(source)), error: error.message });
    }
  }
  return { imported, failures, warnings };
}

/** `from` is the folder that a task was read from. */
async function* importPath(
  grader: Grader,
  source: string,
  { out, env = process.env, onTask }: Options,
): AsyncGenerator<ImportedTasks & { from?: string }> {
  const info = await stat(source).catch(() => null);
  if (!info) throw new AppError("not_found", `${source} does not exist.`);
  if (!info.isDirectory()) {
    const text = await readImportText({ path: source, size: info.size, read: () => readFile(source) });
    yield await importTasks(grader, { file: source, text }, onTask);
    return;
  }
  // What an earlier import wrote inside the folder is no part of it.
  const written = await pathWithin(source, out);
  const files = (await listFolder(source)).filter((file) => !written || !file.path.startsWith(`${written}/`));
  const results = importFolder(path.basename(path.resolve(source)), files, {
    finishProject: (project) => importProject({ grader, env }, project),
    finishTask: (id, task) => importTask({ grader, env }, id, task),
    onTask,
  });
  for await (const result of results) yield { ...result, from: path.join(source, result.path ?? "") };
}

/** The path from one folder to another inside it, which is empty for the same folder. Otherwise null. */
async function pathWithin(outer: string, inner: string): Promise<string | null> {
  if (!existsSync(inner)) return null;
  const steps = path.relative(await realpath(outer), await realpath(inner));
  return steps.split(path.sep)[0] === ".." || path.isAbsolute(steps) ? null : steps.replaceAll(path.sep, "/");
}

async function holdsSomethingElse(folder: string, files: TaskFiles): Promise<boolean> {
  return existsSync(folder) && !isDeepStrictEqual(await readTaskFolder(folder).catch(() => null), files);
}

/** A file left over from the task that is replaced would become part of the new project. */
async function removeProjectFolders(folder: string, files: TaskFiles): Promise<void> {
  if ("tests.py" in files || !existsSync(path.join(folder, "task.yaml"))) return;
  for (const part of ["starter", "solution", "tests", "wheels"])
    await rm(path.join(folder, part), { recursive: true, force: true });
}
