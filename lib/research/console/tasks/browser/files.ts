import { decodeText } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";
import { MAX_TASK_FILE_CHARACTERS } from "@/lib/definitions/tasks/parse-task";
import { type TaskFiles, taskFilesSchema } from "@/lib/definitions/tasks/task";

export async function readChosenFile(file: File, maxBytes: number): Promise<string> {
  if (file.size > maxBytes) {
    throw new AppError("too_large", `${file.name} is larger than ${maxBytes.toLocaleString("en")} bytes.`);
  }
  return decodeText(await file.arrayBuffer(), file.name);
}

/** The task folders, at any depth, among the files of a folder that was chosen. */
export async function readTaskFolders(files: File[]): Promise<Record<string, TaskFiles>> {
  const byPath = new Map(files.map((file) => [file.webkitRelativePath, file]));
  const folders = [...byPath.keys()]
    .filter((path) => path.endsWith("/task.yaml"))
    .map((path) => path.slice(0, -"/task.yaml".length));
  if (folders.length === 0)
    throw new AppError("invalid", "That folder has no tasks. Each task needs a task.yaml file.");
  const tasks: Record<string, TaskFiles> = {};
  for (const folder of folders) {
    const texts: Record<string, string> = {};
    for (const name of taskFilesSchema.keyof().options) {
      const file = byPath.get(`${folder}/${name}`);
      if (!file) throw new AppError("invalid", `${folder} has no ${name}.`);
      texts[name] = await readChosenFile(file, MAX_TASK_FILE_CHARACTERS * 3);
    }
    const id = folder.slice(folder.lastIndexOf("/") + 1);
    if (Object.hasOwn(tasks, id)) throw new AppError("invalid", `Two task folders are named ${id}.`);
    tasks[id] = taskFilesSchema.parse(texts);
  }
  return tasks;
}
