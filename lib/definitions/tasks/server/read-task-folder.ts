import path from "node:path";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { MAX_TASK_FILE_CHARACTERS, parseTask } from "../parse-task";
import { type Task, type TaskFiles, taskFilesSchema } from "../task";

/** A character takes up to three bytes in UTF-8, and a line end two. */
const MAX_BYTES = MAX_TASK_FILE_CHARACTERS * 3;

export async function readTaskFolder(dir: string): Promise<TaskFiles> {
  const files: Record<string, string> = {};
  for (const name of Object.keys(taskFilesSchema.shape)) {
    files[name] = await readTextFile(path.join(dir, name), MAX_BYTES);
  }
  return taskFilesSchema.parse(files);
}

/** A task's id is the name of its folder. */
export async function loadTask(dir: string): Promise<Task> {
  return parseTask(path.basename(path.resolve(dir)), await readTaskFolder(dir));
}
