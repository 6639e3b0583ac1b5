import { z } from "zod";
import type { TestSuite } from "@/lib/base/python/list-tests";

/** A task folder as text. Versions store this, so a task reads the same wherever it came from. */
export const taskFilesSchema = z.strictObject({
  "task.yaml": z.string(),
  "statement.md": z.string(),
  "starter.py": z.string(),
  "solution.py": z.string(),
  "tests.py": z.string(),
});
export type TaskFiles = z.infer<typeof taskFilesSchema>;

export interface Task extends TestSuite {
  title: string;
  statement: string;
  starter: string;
  solution: string;
}
