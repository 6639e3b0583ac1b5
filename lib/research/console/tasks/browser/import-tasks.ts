import { AppError } from "@/lib/base/shared/errors";
import { linesOf } from "@/lib/base/shared/json-lines";
import { parseTask } from "@/lib/definitions/tasks/parse-task";
import { importFolder } from "@/lib/definitions/tasks/sources/import-folder";
import { readImportText } from "@/lib/definitions/tasks/sources/import-text";
import type { ImportedTasks, ImportLine, ImportProgress } from "@/lib/definitions/tasks/task-check";
import { adminApi } from "../../shared/browser/api";
import type { ImportRequest } from "../import-request";
import { asFolderFile, chosenFolder } from "./files";

export interface ImportOptions {
  signal: AbortSignal;
  onProgress(progress: ImportProgress): void;
}

export async function importTaskFile(file: File, options: ImportOptions): Promise<ImportedTasks> {
  return askServer({ file: file.name, text: await readImportText(asFolderFile(file)) }, options);
}

/** Task folders are taken as they are. Each exercise or project is a request of its own, to keep requests small. */
export async function importChosenFolder(chosen: File[], options: ImportOptions): Promise<ImportedTasks> {
  const { name, files } = chosenFolder(chosen);
  const results = importFolder(name, files, {
    finishProject: (project) => askServer({ project }, options),
    async finishTask(id, task) {
      parseTask(id, task);
      return { tasks: { [id]: task }, failures: [] };
    },
    onTask: options.onProgress,
  });
  const all: Required<Omit<ImportedTasks, "tests">> = { tasks: {}, failures: [], warnings: [] };
  for await (const { tasks, failures, warnings = [] } of results) {
    Object.assign(all.tasks, tasks);
    all.failures.push(...failures);
    all.warnings.push(...warnings);
  }
  return all;
}

async function askServer(body: ImportRequest, { signal, onProgress }: ImportOptions): Promise<ImportedTasks> {
  const response = await adminApi.send("/tasks/import", { body, signal });
  for await (const text of linesOf(response.body)) {
    const line: ImportLine = JSON.parse(text);
    if ("imported" in line) return line.imported;
    if ("error" in line) throw new AppError("invalid", line.error);
    onProgress(line.checking);
  }
  throw new AppError("unavailable", "The connection ended early. Nothing was imported.");
}
