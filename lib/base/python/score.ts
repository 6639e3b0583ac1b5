import { z } from "zod";

export const scoreSchema = z.object({
  passed: z.int(),
  total: z.int(),
  /** False when the code has a syntax error, which fails every test. */
  parses: z.boolean(),
  subtasks: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      passed: z.int(),
      total: z.int(),
      tests: z.array(z.object({ name: z.string(), passed: z.boolean(), error: z.string().optional() })),
    }),
  ),
});
export type Score = z.infer<typeof scoreSchema>;
