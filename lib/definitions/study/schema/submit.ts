import { z } from "zod";

/** Also the limit on tries that are unlimited. */
export const MAX_TRIES = 200;

export const submitSchema = z.strictObject({
  feedback: z
    .enum(["none", "count", "names", "messages"])
    .default("none")
    .describe(
      "What Submit tells: nothing, how many tests pass, the names of those that fail, or their messages too.",
    ),
  tries: z
    .int()
    .min(1)
    .max(MAX_TRIES)
    .optional()
    .describe(
      "How often a task can be submitted. By default once, or without limit if it stays open until it passes.",
    ),
  untilPassed: z
    .boolean()
    .default(false)
    .describe("Keep a task open until it passes every test, is skipped or has no tries left."),
});
export type SubmitRules = z.output<typeof submitSchema>;

/** Whether Submit has a result to show. If not, it simply ends the task. */
export function givesFeedback({ feedback, untilPassed }: SubmitRules): boolean {
  return feedback !== "none" || untilPassed;
}

/** Null if there is no limit. */
export function triesAllowed({ tries, untilPassed }: SubmitRules): number | null {
  return tries ?? (untilPassed ? null : 1);
}
