import { z } from "zod";
import { idSchema, labelSchema } from "./common";

const MAX_ANSWER_CHARACTERS = 20_000;

const ruleSchema = z.strictObject({
  oneOf: z
    .array(labelSchema)
    .min(1)
    .optional()
    .describe("The answers that pass. If several are chosen, one match is enough."),
  min: z.number().optional().describe("The smallest number that passes."),
  max: z.number().optional().describe("The largest number that passes."),
});
export type AnswerRule = z.output<typeof ruleSchema>;

const shared = {
  id: idSchema.describe("Names the question in the export."),
  text: z.string().min(1).max(2000).describe("The question as it is asked."),
  required: z.boolean().default(true).describe("Whether it must be answered."),
  screen: ruleSchema.optional().describe("Any other answer screens the participant out."),
  attentionCheck: ruleSchema.optional().describe("Any other answer is marked as a failed check."),
};

const options = z.array(labelSchema).min(2).max(100).describe("The choices, in order.");

export const questionSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("scale"),
    ...shared,
    min: z.int().min(-10).default(1).describe("The lowest point."),
    max: z.int().max(20).default(7).describe("The highest point."),
    minLabel: labelSchema.optional().describe("The label of the lowest point."),
    maxLabel: labelSchema.optional().describe("The label of the highest point."),
  }),
  z.strictObject({ type: z.literal("single"), ...shared, options }),
  z.strictObject({ type: z.literal("multiple"), ...shared, options }),
  z.strictObject({
    type: z.literal("number"),
    ...shared,
    min: z.number().optional().describe("The smallest number accepted."),
    max: z.number().optional().describe("The largest number accepted."),
  }),
  z.strictObject({ type: z.literal("text"), ...shared }),
]);
export type Question = z.output<typeof questionSchema>;

export const surveySchema = z.array(questionSchema).max(200).default([]);

export const answerSchema = z.union([
  z.string().max(MAX_ANSWER_CHARACTERS),
  z.number(),
  z.array(z.string().max(500)).max(100),
]);
export type Answer = z.infer<typeof answerSchema>;
