import { z } from "zod";
import { sourceProjectSchema } from "@/lib/definitions/tasks/sources/source-project";

/** The body of POST /api/admin/tasks/import: a file of tasks, or one folder. */
export const importRequestSchema = z.union([
  z.object({ file: z.string().max(255), text: z.string() }),
  z.object({ project: sourceProjectSchema }),
]);
export type ImportRequest = z.infer<typeof importRequestSchema>;
