import { AppError } from "@/lib/base/shared/errors";
import { type Content, clashingPath, filterTree, isSafePath, sizeOf } from "@/lib/base/shared/file-tree";
import { isFetchedWheel, isProjectPart } from "@/lib/definitions/tasks/parse-project";
import { type FolderFile, readContent } from "@/lib/definitions/tasks/read-task";
import { ONE_FILE_NAMES, type TaskFiles } from "@/lib/definitions/tasks/task";
import { requireTaskSize } from "@/lib/definitions/tasks/task-limits";
import { taskText } from "@/lib/definitions/tasks/task-text";

/** The top of a project's folder, and the folders in it. */
export const PARTS = ["", "starter/", "solution/", "tests/", "wheels/"] as const;
export type Part = (typeof PARTS)[number];

export function partOf(path: string): Part {
  return PARTS.findLast((part) => path.startsWith(part)) ?? "";
}

/** By its files, since task.yaml may be unreadable while someone types in it. */
export function isOneFileTask(files: TaskFiles): boolean {
  return ONE_FILE_NAMES.every((name) => typeof files[name] === "string");
}

/** A task cannot do without the first two, and fetched wheels follow task.yaml. */
export function isFixed(path: string): boolean {
  return path === "task.yaml" || path === "statement.md" || isFetchedWheel(path);
}

/** A file of the solution begins as a copy of the one that it replaces. */
export function addFile(id: string, files: TaskFiles, path: string): TaskFiles {
  return withNew(id, files, path, files[path.replace(/^solution\//, "starter/")] ?? "");
}

/** The solution's version of a starter file follows it. */
export function renameFile(id: string, files: TaskFiles, from: string, to: string): TaskFiles {
  const renamed = withNew(id, removeFile(files, from), to, files[from] ?? "");
  const solved = (path: string): string => path.replace(/^starter\//, "solution/");
  const follows =
    partOf(from) === "starter/" && partOf(to) === "starter/" && Object.hasOwn(files, solved(from));
  return follows ? renameFile(id, renamed, solved(from), solved(to)) : renamed;
}

export function removeFile(files: TaskFiles, path: string): TaskFiles {
  return filterTree(files, (other) => other !== path);
}

/** An uploaded file replaces the one at its path. */
export async function uploadFiles(id: string, files: TaskFiles, uploads: FolderFile[]): Promise<TaskFiles> {
  let result: TaskFiles = filterTree(files, (path) => !uploads.some((upload) => upload.path === path));
  requireTaskSize(id, [...Object.values(result).map(sizeOf), ...uploads.map(({ size }) => size)]);
  for (const upload of uploads) result = withNew(id, result, upload.path, await readContent(upload));
  return result;
}

function withNew(id: string, files: TaskFiles, path: string, content: Content): TaskFiles {
  const refuse = (why: string): AppError => new AppError("invalid", `"${path}" ${why}`);
  if (!isSafePath(path))
    throw refuse('is not a valid path. Put / between folders, and use none of \\ < > : " | ? * or "..".');
  if (!isProjectPart(path) || isFetchedWheel(path))
    throw refuse(
      "has no place in a task. Code and data go in starter/, solution/ or tests/, and .whl files in wheels/. Beside those, a task can have notes.md, replies.yaml and images.",
    );
  const clash = clashingPath(path, Object.keys(files));
  if (clash) throw refuse(clash === path ? "already exists." : `cannot exist beside "${clash}".`);
  const result = { ...files, [path]: content };
  requireTaskSize(id, Object.values(result).map(sizeOf));
  if (typeof content === "string" && !path.endsWith(".svg")) taskText(id, result, path, { mayBeEmpty: true });
  return result;
}

export interface TreeRow {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
}

/** The rows of one part's tree. Each folder lists its folders first. */
export function treeRows(paths: string[], folder: string, depth = 0): TreeRow[] {
  const names = [...new Set(paths.map((path) => /^[^/]*\/?/.exec(path.slice(folder.length))?.[0] ?? ""))];
  names.sort((a, b) => Number(b.endsWith("/")) - Number(a.endsWith("/")) || a.localeCompare(b, "en"));
  return names.flatMap((name) => {
    const [path, isFolder] = [folder + name, name.endsWith("/")];
    const inside = isFolder ? paths.filter((other) => other.startsWith(path)) : [];
    return [{ path, name: name.replace(/\/$/, ""), depth, isFolder }, ...treeRows(inside, path, depth + 1)];
  });
}
