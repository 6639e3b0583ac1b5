import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/base/shared/errors";
import { bytesOf } from "@/lib/base/shared/file-tree";
import { isClutter } from "../parse-project";
import { parseTask } from "../parse-task";
import { type FolderFile, readTask } from "../read-task";
import type { Task, TaskFiles } from "../task";
import { withWheels } from "./with-wheels";

/** Far more than a task may have, so that a wrong folder is refused without being read to its end. */
const MAX_LISTED_FILES = 20_000;

/** A link in a sub-folder is refused, because it could bring in a file from anywhere. */
export async function listFolder(dir: string): Promise<FolderFile[]> {
  const files: FolderFile[] = [];
  const folders = [""];
  for (const folder of folders) {
    const entries = await readdir(path.join(dir, folder), { withFileTypes: true }).catch(() => {
      throw new AppError("not_found", `${path.join(dir, folder)} does not exist, or is not a folder.`);
    });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = folder + entry.name;
      const full = path.join(dir, name);
      if (isClutter(entry.isDirectory() ? `${name}/` : name)) continue;
      if (entry.isDirectory()) folders.push(`${name}/`);
      else if (entry.isFile() || (folder === "" && /^(task\.yaml|statement\.md|\w+\.py)$/.test(name)))
        files.push({ path: name, size: (await stat(full)).size, read: () => readFile(full) });
      else files.push({ path: name, size: 0, read: () => Promise.reject(notAFile(full)) });
    }
    if (files.length > MAX_LISTED_FILES)
      throw new AppError("too_large", `${dir} has more than ${MAX_LISTED_FILES} files.`);
  }
  return files;
}

function notAFile(file: string): AppError {
  return new AppError("invalid", `${file} is a link or a special file. A task can hold only ordinary files.`);
}

export async function readTaskFolder(dir: string): Promise<TaskFiles> {
  return (await readTask(dir, await listFolder(dir))).files;
}

export async function writeTaskFolder(dir: string, files: TaskFiles): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(dir, name)), { recursive: true });
    await writeFile(path.join(dir, name), bytesOf(content));
  }
}

/** A task's id is the name of its folder. Its packages from PyPI are fetched. */
export async function loadTask(dir: string): Promise<Task> {
  const id = path.basename(path.resolve(dir));
  return parseTask(id, await withWheels(id, await readTaskFolder(dir), { env: process.env }));
}
