import { decodeText } from "@/lib/base/input/text";
import { AppError } from "@/lib/base/shared/errors";
import { type Content, contentOf } from "@/lib/base/shared/file-tree";
import { isClutter, isProjectPart } from "./parse-project";
import { isProject } from "./parse-task";
import { ONE_FILE_NAMES, type TaskFiles } from "./task";
import { MAX_TASK_FILE_CHARACTERS, requireTaskSize } from "./task-limits";

/** A file on disk, or one that was chosen in the browser. Its path is from the folder that is being read. */
export interface FolderFile {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** A character takes up to three bytes in UTF-8, and a line end two. */
const MAX_TEXT_BYTES = MAX_TASK_FILE_CHARACTERS * 3;

/** Reads a task folder of either format. `ignored` names the files that are no part of it. */
export async function readTask(
  name: string,
  folder: FolderFile[],
): Promise<{ files: TaskFiles; ignored: string[] }> {
  const readText = (path: string): Promise<string> => readTaskText(name, folder, path);
  const others = (isPart: (path: string) => boolean): string[] =>
    folder.flatMap(({ path }) => (isPart(path) || isClutter(path) ? [] : path));
  const files: Record<string, Content> = {};
  const paths = folder.map(({ path }) => path);
  if (!isProject(await readText("task.yaml"), paths)) {
    for (const path of ONE_FILE_NAMES) files[path] = await readText(path);
    return { files, ignored: others((path) => Object.hasOwn(files, path)) };
  }
  const parts = folder.filter(({ path }) => isProjectPart(path));
  requireTaskSize(
    name,
    parts.map(({ size }) => size),
  );
  for (const file of parts) files[file.path] = await readContent(file);
  return { files, ignored: others(isProjectPart) };
}

export async function readTaskText(name: string, folder: FolderFile[], path: string): Promise<string> {
  const file = folder.find((candidate) => candidate.path === path);
  if (!file) throw new AppError("not_found", `${name}/${path} does not exist.`);
  if (file.size > MAX_TEXT_BYTES)
    throw new AppError(
      "too_large",
      `${name}/${path} has ${file.size} bytes, and the limit is ${MAX_TEXT_BYTES}.`,
    );
  return decodeText(await file.read(), `${name}/${path}`);
}

/** Text gets plain line ends, so that a task has the same hash on every system. */
export async function readContent(file: FolderFile): Promise<Content> {
  const bytes = await file.read();
  const content = contentOf(bytes);
  return typeof content === "string" ? decodeText(bytes, file.path) : content;
}
