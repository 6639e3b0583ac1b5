import { orThrow } from "@/lib/base/input/problem";
import { parseYaml } from "@/lib/base/input/yaml";
import { listTests } from "@/lib/base/python/list-tests";
import { packageKey } from "@/lib/base/python/packages";
import { AppError } from "@/lib/base/shared/errors";
import { parseProject } from "./parse-project";
import { ONE_FILE_NAMES, type OneFileTask, type Task, type TaskFiles } from "./task";
import { formatSchema, oneFileSettingsSchema } from "./task-settings";
import { taskText } from "./task-text";

const TASK_ID = /^[A-Za-z0-9][\w-]{0,63}$/;

export function isTaskId(id: string): boolean {
  return TASK_ID.test(id);
}

/** Reads a task's files without running them. Whether its Python works is for `checkTask` to say. */
export function parseTask(id: string, files: TaskFiles): Task {
  if (!isTaskId(id)) {
    throw new AppError("invalid", `"${id}" cannot be a task's id. Use up to 64 letters, digits, - and _.`);
  }
  const parse = isProject(taskText(id, files, "task.yaml"), Object.keys(files)) ? parseProject : parseOneFile;
  return parse(id, files);
}

/** Whether a task is in format 2. Its files count too, so that a mistake in task.yaml is reported as that. */
export function isProject(yaml: string, paths: string[]): boolean {
  const parsed = parseYaml(yaml, formatSchema);
  if (parsed.ok && parsed.value.format === 2) return true;
  return !paths.includes("starter.py") && paths.some((path) => path.startsWith("starter/"));
}

function parseOneFile(id: string, files: TaskFiles): OneFileTask {
  const read = (name: string): string => taskText(id, files, name, { mayBeEmpty: name === "starter.py" });
  const settings = orThrow(parseYaml(read("task.yaml"), oneFileSettingsSchema), `${id}/task.yaml`);
  const extra = Object.keys(files).find((path) => !ONE_FILE_NAMES.some((name) => name === path));
  if (extra) throw new AppError("invalid", `${id}/${extra} is not a file of task format 1.`);
  const task: OneFileTask = {
    id,
    title: settings.title,
    packages: [...new Set(settings.packages?.map(packageKey))],
    subtasks: settings.subtasks,
    cpuSeconds: settings.cpuSeconds,
    statement: read("statement.md"),
    starter: read("starter.py"),
    solution: read("solution.py"),
    tests: read("tests.py"),
  };
  const tests = listTests(task);
  const untested = task.subtasks.find((subtask) => !tests.some((test) => test.subtask === subtask.id));
  if (untested) {
    throw new AppError(
      "invalid",
      `${id}/tests.py: no test's name starts with test_${untested.id.replaceAll("-", "_")}_. Add one, or take the sub-task out of task.yaml.`,
    );
  }
  return task;
}
