import { z } from "zod";

const seconds = z.number().max(3600);

export const momentQuestionSchema = z.strictObject({
  text: z
    .string()
    .trim()
    .min(1)
    .max(120)
    .optional()
    .describe('Replaces "Would help have been useful just now?". Yes must still mean that help was wanted.'),
  share: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("The share of randomised moments that it follows, whether they were spoken or silent."),
  everySeconds: seconds.min(30).optional().describe("Ask at this interval. It needs no assistant."),
  delaySeconds: seconds
    .min(0)
    .default(10)
    .describe("How long after a moment it appears. Leave time for a suggestion to arrive first."),
  showSeconds: seconds.min(3).default(20).describe("How long it stays if it is not answered."),
  minGapSeconds: seconds.min(30).default(90).describe("The least time from one question to the next."),
  maxPerPeriod: z.int().min(1).max(100).default(8).describe("The most questions in a period."),
});
export type MomentQuestionSettings = z.output<typeof momentQuestionSchema>;
