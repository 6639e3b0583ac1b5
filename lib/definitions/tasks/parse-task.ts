import { z } from "zod";
import { orThrow } from "@/lib/base/input/problem";
import { withLineFeeds } from "@/lib/base/input/text";
import { parseYaml } from "@/lib/base/input/yaml";
import { DEFAULT_CPU_SECONDS, listTests } from "@/lib/base/python/list-tests";
import { packageKey } from "@/lib/base/python/packages";
import { AppError } from "@/lib/base/shared/errors";
import type { Task, TaskFiles } from "./task";

export const MAX_TASK_FILE_CHARACTERS = 200_000;
const TASK_ID = /^[A-Za-z0-9][\w-]{0,63}$/;

const title = z.string().trim().min(1).max(200);

const taskYamlSchema = z.strictObject({
  format: z.literal(1, "must be 1"),
  title,
  packages: z
    .array(z.string().regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "is not a valid package name"))
    .max(20)
    .nullish(),
  cpuSeconds: z.number().min(0.1).max(60).default(DEFAULT_CPU_SECONDS),
  subtasks: z
    .array(
      z.strictObject({
        id: z
          .string()
          .regex(
            /^[a-z][a-z0-9_-]{0,63}$/,
            "use lower-case letters, digits, - and _, and start with a letter",
          ),
        title,
      }),
    )
    .min(1)
    .max(50)
    .superRefine((subtasks, context) => {
      const ids = subtasks.map(({ id }) => id.replaceAll("-", "_"));
      const index = ids.findIndex((id, position) => ids.indexOf(id) !== position);
      if (index >= 0) context.addIssue({ code: "custom", path: [index, "id"], message: "is used twice" });
    })
    .default([{ id: "all", title: "All tests" }]),
});

/** Reads a task's files without running them. Whether its Python works is for `checkTask` to say. */
export function parseTask(id: string, files: TaskFiles): Task {
  if (!TASK_ID.test(id)) {
    throw new AppError("invalid", `"${id}" cannot be a task's id. Use up to 64 letters, digits, - and _.`);
  }
  const read = (name: keyof TaskFiles): string => {
    const text = withLineFeeds(files[name]).replace(/^\ufeff/, "");
    if (text.length > MAX_TASK_FILE_CHARACTERS) {
      throw new AppError("too_large", `${id}/${name} has more than ${MAX_TASK_FILE_CHARACTERS} characters.`);
    }
    if (name !== "starter.py" && text.trim() === "") throw new AppError("invalid", `${id}/${name} is empty.`);
    if (text.includes("\0"))
      throw new AppError("invalid", `${id}/${name} is not UTF-8 text. Save it as UTF-8.`);
    return text;
  };
  const settings = orThrow(parseYaml(read("task.yaml"), taskYamlSchema), `${id}/task.yaml`);
  const task: Task = {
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
