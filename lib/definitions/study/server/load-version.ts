import type { Database } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { parseTask } from "@/lib/definitions/tasks/parse-task";
import type { Task, TaskFiles } from "@/lib/definitions/tasks/task";
import { type Study, studyShape } from "../schema/study";

export interface LoadedVersion {
  number: number;
  hash: string;
  yaml: string;
  study: Study;
  taskFiles: Record<string, TaskFiles>;
  tasks: Record<string, Task>;
}

const caches = new WeakMap<Database, Map<string, LoadedVersion>>();

/** The latest version, unless a number is given. Not for use inside a transaction. */
export async function loadVersion(
  { db }: Services,
  studyId: string,
  number?: number,
): Promise<LoadedVersion> {
  const wanted = number ?? (await db.study.findUnique({ where: { id: studyId } }))?.latestVersion;
  if (wanted === undefined) throw new AppError("not_found", `There is no study "${studyId}".`);
  const where = { studyId_number: { studyId, number: wanted } };
  // Versions never change, but a restore can put another under the same number. So the key has its hash and time.
  const { hash, createdAt } =
    (await db.version.findUnique({ where, select: { hash: true, createdAt: true } })) ?? {};
  if (hash === undefined) throw new AppError("not_found", `The study "${studyId}" has no version ${wanted}.`);

  const cache = caches.get(db) ?? new Map<string, LoadedVersion>();
  caches.set(db, cache);
  const key = `${wanted}/${hash}/${createdAt?.getTime()}`;
  const cached = cache.get(key);
  if (cached) return cached;

  const row = await db.version.findUniqueOrThrow({ where });
  const taskFiles = fromJson<Record<string, TaskFiles>>(row.tasksJson);
  const version = {
    number: wanted,
    hash,
    yaml: fromJson<string>(row.yamlJson),
    // Parsed again, so that settings added since it was saved get their defaults.
    study: studyShape.parse(fromJson(row.definitionJson)),
    taskFiles,
    tasks: Object.fromEntries(Object.entries(taskFiles).map(([id, files]) => [id, parseTask(id, files)])),
  };
  cache.set(key, version);
  return version;
}

export function taskOf(version: LoadedVersion, id: string): Task {
  const task = version.tasks[id];
  if (!task || !Object.hasOwn(version.tasks, id))
    throw new AppError("not_found", `Version ${version.number} has no task "${id}".`);
  return task;
}
