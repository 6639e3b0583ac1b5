import { z } from "zod";

const errorSchema = z.object({
  type: z.string(),
  message: z.string(),
  line: z.int().nullable(),
  path: z.string().optional().describe("The line's file, in a project."),
});

/** Apart from run-result.ts, so that the participant's page need not load Zod. */
export const runResultSchema = z.object({
  outcome: z
    .enum(["ok", "error", "time_limit", "stopped", "crashed"])
    .describe("A clean SystemExit is ok. Crashed means that Python itself failed, not the program."),
  output: z
    .array(z.object({ channel: z.enum(["stdout", "stderr", "stdin"]), text: z.string() }))
    .describe("The output pane, in order."),
  truncated: z.boolean().describe("Whether output past the cap was dropped."),
  error: errorSchema.nullable().describe("The exception that ended the run. Its traceback is in the output."),
  durationMs: z.number(),
  tests: z
    .array(
      z.object({
        name: z.string(),
        outcome: z.enum(["passed", "failed", "skipped"]),
        error: errorSchema.nullable(),
      }),
    )
    .optional()
    .describe("For Run tests: each visible test, and each test file that could not be imported."),
  written: z
    .array(
      z.object({
        path: z.string(),
        bytes: z.int(),
        content: z.union([z.string(), z.object({ base64: z.string() })]).optional(),
      }),
    )
    .optional()
    .describe("The files that a project's run wrote. The log keeps the content of small ones."),
});
