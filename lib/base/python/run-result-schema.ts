import { z } from "zod";

/** Apart from run-result.ts, so that the participant's page need not load Zod. */
export const runResultSchema = z.object({
  outcome: z
    .enum(["ok", "error", "time_limit", "stopped", "crashed"])
    .describe("A clean SystemExit is ok. Crashed means that Python itself failed, not the program."),
  output: z
    .array(z.object({ channel: z.enum(["stdout", "stderr", "stdin"]), text: z.string() }))
    .describe("The output pane, in order."),
  truncated: z.boolean().describe("Whether output past the cap was dropped."),
  error: z
    .object({ type: z.string(), message: z.string(), line: z.int().nullable() })
    .nullable()
    .describe("The exception that ended the run. Its traceback is in the output."),
  durationMs: z.number(),
});
