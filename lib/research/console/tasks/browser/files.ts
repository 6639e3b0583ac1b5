import { decodeText } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";
import { isClutter } from "@/lib/definitions/tasks/parse-project";
import { type FolderFile, readTask } from "@/lib/definitions/tasks/read-task";
import { findSources } from "@/lib/definitions/tasks/sources/find-sources";
import type { TaskFiles } from "@/lib/definitions/tasks/task";

export async function readChosenFile(file: File, maxBytes: number): Promise<string> {
  if (file.size > maxBytes) {
    throw new AppError("too_large", `${file.name} is larger than ${maxBytes.toLocaleString("en")} bytes.`);
  }
  return decodeText(await file.arrayBuffer(), file.name);
}

export function asFolderFile(file: File, path = file.name): FolderFile {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

/** A folder that was chosen, listed as one on disk is. */
export function chosenFolder(chosen: File[]): { name: string; files: FolderFile[] } {
  const [name = ""] = chosen[0]?.webkitRelativePath.split("/") ?? [];
  const files = chosen
    .map((file) => asFolderFile(file, file.webkitRelativePath.slice(name.length + 1)))
    .filter(({ path }) => !isClutter(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  return { name, files };
}

/** The task folders, at any depth, in a folder that was chosen. `ignored` names their other files. */
export async function readTaskFolders(
  chosen: File[],
): Promise<{ tasks: Record<string, TaskFiles>; ignored: string[] }> {
  const root = chosenFolder(chosen);
  const folders = findSources(root.name, root.files).sources.filter(({ kind }) => kind === "task");
  if (folders.length === 0)
    throw new AppError("invalid", "That folder has no tasks. Each task needs a task.yaml file.");
  const tasks: Record<string, TaskFiles> = {};
  const ignored: string[] = [];
  for (const { name, files } of folders) {
    if (Object.hasOwn(tasks, name)) throw new AppError("invalid", `Two task folders are named ${name}.`);
    const task = await readTask(name, files);
    tasks[name] = task.files;
    ignored.push(...task.ignored.map((path) => `${name}/${path}`));
  }
  return { tasks, ignored };
}
