import { existsSync } from "node:fs";
import path from "node:path";
import { orThrow } from "@/lib/base/input/problem";
import { readTextFile } from "@/lib/base/input/server/read-text-file";
import { MAX_YAML_CHARACTERS } from "@/lib/base/input/yaml";
import { AppError } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { readTaskFolder } from "@/lib/definitions/tasks/server/read-task-folder";
import type { TaskFiles } from "@/lib/definitions/tasks/task";
import { parseStudyToSave, taskIdsOf } from "../parse-study";
import type { Study } from "../schema/study";

export interface StudyFile {
  yaml: string;
  study: Study;
  tasks: Record<string, TaskFiles>;
}

/** Tasks are looked for in `tasks/` beside the file, then beside its folder, then among the bundled ones. */
export async function readStudyFile(file: string): Promise<StudyFile> {
  const yaml = await readTextFile(file, MAX_YAML_CHARACTERS);
  const study = orThrow(parseStudyToSave(yaml), file);
  const folder = path.dirname(file);
  const places = [path.join(folder, "tasks"), path.join(folder, "..", "tasks"), packagePath("tasks")];
  const tasks: Record<string, TaskFiles> = {};
  for (const id of taskIdsOf(study)) {
    const found = places.map((place) => path.join(place, id)).find((candidate) => existsSync(candidate));
    if (!found)
      throw new AppError("invalid", `${file}: there is no task folder "${id}" in ${places.join(", ")}.`);
    tasks[id] = await readTaskFolder(found);
  }
  return { yaml, study, tasks };
}
