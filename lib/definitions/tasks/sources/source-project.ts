import { z } from "zod";
import type { Content } from "@/lib/base/shared/file-tree";
import { type FolderFile, readContent } from "../read-task";
import { taskFilesSchema } from "../task";
import { requireTaskSize } from "../task-limits";

/** A folder's files, arranged as in task format 2. The server finishes it, since that needs Python. */
export const sourceProjectSchema = z.object({
  id: z.string().max(64),
  settings: z.object({ title: z.string(), entry: z.string().optional(), readOnly: z.array(z.string()) }),
  /** Without task.yaml. If there is no solution/, then starter/ holds the only state of the code. */
  files: taskFilesSchema,
  /** The text of requirements.txt. */
  requirements: z.string(),
});
export type SourceProject = z.infer<typeof sourceProjectSchema>;

export interface ReadProject {
  project: SourceProject;
  ignored: string[];
  warnings: string[];
}

/** Reads each file to its path in the task, unless the task would be too large. */
export async function readPlaced(
  id: string,
  placed: Map<string, FolderFile>,
): Promise<Record<string, Content>> {
  requireTaskSize(
    id,
    [...placed.values()].map(({ size }) => size),
  );
  const files: Record<string, Content> = {};
  for (const [path, file] of placed) files[path] = await readContent(file);
  return files;
}

/** The files in a sub-folder, by their paths within it. */
export function filesIn(files: FolderFile[], folder: string): FolderFile[] {
  return files
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
}
