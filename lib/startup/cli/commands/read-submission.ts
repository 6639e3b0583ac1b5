import { stat } from "node:fs/promises";
import path from "node:path";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { AppError } from "@/lib/base/shared/errors";
import { fileName } from "@/lib/base/shared/file-tree";
import { type Code, MAIN_FILE } from "@/lib/definitions/files/files";
import { readContent } from "@/lib/definitions/tasks/read-task";
import { listFolder } from "@/lib/definitions/tasks/server/read-task-folder";
import type { ProjectTask, Task } from "@/lib/definitions/tasks/task";
import { requireTaskSize } from "@/lib/definitions/tasks/task-limits";

const MAX_CODE_BYTES = 1_000_000;

/** The code in a file or a folder. For a project, it is laid over the starter, as a solution is. */
export async function readSubmission(task: Task, source: string): Promise<Code> {
  const isFolder = (await stat(source).catch(() => null))?.isDirectory();
  if (!task.project) return readTextFile(isFolder ? path.join(source, MAIN_FILE) : source, MAX_CODE_BYTES);
  if (!isFolder) {
    const text = await readTextFile(source, MAX_CODE_BYTES);
    return { ...task.starter, [placeOf(path.basename(source), task)]: text };
  }
  const listed = await listFolder(source);
  requireTaskSize(
    source,
    listed.map(({ size }) => size),
  );
  const files = { ...task.starter };
  for (const file of listed) {
    const content = await readContent(file);
    if (typeof content === "string") files[file.path] = content;
    else if (file.path.endsWith(".py"))
      throw new AppError("invalid", `${source}/${file.path} is not UTF-8 text. Save it as UTF-8.`);
  }
  return files;
}

/** The starter's file of that name, or else the only one that the solution changes. */
function placeOf(name: string, { starter, solution }: ProjectTask): string {
  const named = Object.keys(solution).filter((file) => fileName(file) === name);
  const solved = Object.keys(solution).filter((file) => solution[file] !== starter[file]);
  const [place, ...others] = named.length > 0 ? named : solved;
  if (place === undefined || others.length > 0)
    throw new AppError(
      "invalid",
      `It is not clear which of the project's files ${name} replaces. Give a folder.`,
    );
  return place;
}
