import { z } from "zod";
import { DEFAULT_CPU_SECONDS } from "@/lib/base/python/list-tests";

const PACKAGE_NAME = "[A-Za-z0-9][\\w.-]{0,63}";

const title = z.string().trim().min(1).max(200);
const cpuSeconds = z.number().min(0.1).max(60).default(DEFAULT_CPU_SECONDS);
/** One pattern may be written without brackets. */
const patterns = z.preprocess(
  (value) => (typeof value === "string" ? [value] : value),
  z.array(z.string().min(1).max(300)).max(1000),
);

const subtask = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9_-]{0,63}$/, "use lower-case letters, digits, - and _, and start with a letter"),
  title,
});

function subtasksOf<Subtask extends z.infer<typeof subtask>>(
  schema: z.ZodType<Subtask>,
): z.ZodType<Subtask[]> {
  return z
    .array(schema)
    .min(1)
    .max(50)
    .superRefine((subtasks, context) => {
      const ids = subtasks.map(({ id }) => id.replaceAll("-", "_"));
      const index = ids.findIndex((id, position) => ids.indexOf(id) !== position);
      if (index >= 0) context.addIssue({ code: "custom", path: [index, "id"], message: "is used twice" });
    })
    .prefault([{ id: "all", title: "All tests" } as Subtask]);
}

export const formatSchema = z.looseObject({ format: z.unknown() });

/** task.yaml in format 1. */
export const oneFileSettingsSchema = z.strictObject({
  format: z.literal(1, "must be 1 or 2"),
  title,
  packages: z
    .array(z.string().regex(new RegExp(`^${PACKAGE_NAME}$`), "is not a valid package name"))
    .max(20)
    .nullish(),
  cpuSeconds,
  subtasks: subtasksOf(subtask),
});

/** task.yaml in format 2. */
export const projectSettingsSchema = z.strictObject({
  format: z.literal(2, "must be 2 for a task with a starter folder"),
  title,
  entry: z.string().nullish(),
  readOnly: patterns.nullish(),
  packages: z
    .array(
      z
        .string()
        .regex(
          new RegExp(`^${PACKAGE_NAME}( *== *\\d[\\w.!+]{0,63})?$`),
          'write a name, with an exact version for a package from PyPI, as in "tabulate==0.9.0"',
        ),
    )
    .max(20)
    .nullish(),
  cpuSeconds,
  subtasks: subtasksOf(subtask.extend({ tests: patterns.optional() })),
});
