import { fileName } from "@/lib/base/shared/file-tree";
import type { Script } from "@/lib/definitions/tasks/script";
import type { Task } from "@/lib/definitions/tasks/task";
import type { ProjectTaskFiles } from "./project-context";

/** All of a task that can reach a model. It has no hidden test or solution. */
export interface TaskForPrompts {
  packages: string[];
  statement: string;
  notes?: string;
  script?: Script;
  project?: ProjectTaskFiles;
}

export function taskForPrompts({ packages, statement, starter, project }: Task): TaskForPrompts {
  if (!project) return { packages, statement };
  const wheels = Object.keys(project.wheels).map((path) => fileName(path).replace(/-.*/, ""));
  return {
    packages: [...packages, "pytest", ...wheels],
    statement,
    notes: project.notes,
    script: project.script,
    project: { starter, readOnly: project.readOnly },
  };
}
