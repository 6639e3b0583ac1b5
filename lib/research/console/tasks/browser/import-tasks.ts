import { AppError } from "@/lib/base/shared/errors";
import { linesOf } from "@/lib/base/shared/json-lines";
import { MAX_IMPORT_BYTES } from "@/lib/definitions/tasks/realhumaneval";
import type { ImportedTasks, ImportLine, ImportProgress } from "@/lib/definitions/tasks/task-check";
import { adminApi } from "../../shared/browser/api";
import { readChosenFile } from "./files";

export async function importTaskFile(
  file: File,
  { signal, onProgress }: { signal: AbortSignal; onProgress(progress: ImportProgress): void },
): Promise<ImportedTasks> {
  const body = { file: file.name, text: await readChosenFile(file, MAX_IMPORT_BYTES) };
  const response = await adminApi.send("/tasks/import", { body, signal });
  for await (const text of linesOf(response.body)) {
    const line: ImportLine = JSON.parse(text);
    if ("imported" in line) return line.imported;
    if ("error" in line) throw new AppError("invalid", line.error);
    onProgress(line.checking);
  }
  throw new AppError("unavailable", "The connection ended early. Nothing was imported.");
}
