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

const showIfSchema = z.strictObject({
  arms: z.array(idSchema).min(1).optional().describe("The participant is in one of these arms."),
  conditions: z
    .array(idSchema)
    .min(1)
    .optional()
    .describe("They had one of these in the task or period just ended. Elsewhere, in any task so far."),
  tasks: z.array(idSchema).min(1).optional().describe("The same for tasks: they had one of these."),
  question: idSchema.optional().meta({
    title: "Earlier question",
    description: "An earlier question, whose answer must pass.",
  }),
  ...ruleSchema.shape,
});
export type ShowIf = z.output<typeof showIfSchema>;

const textSchema = z.string().max(10_000).meta({ multiline: true });

const shared = {
  id: idSchema.describe("Names the question in the export."),
  text: textSchema.min(1).meta({
    multiline: true,
    description: "The question as it is asked. It can have Markdown, with code and images.",
  }),
  required: z.boolean().default(true).describe("Whether it must be answered."),
  showIf: showIfSchema.optional().describe("Ask it only if all of these hold."),
};

const rules = {
  screen: ruleSchema.optional().describe("Any other answer screens the participant out."),
  attentionCheck: ruleSchema.optional().describe("Any other answer is marked as a failed check."),
};

const scored = {
  correct: z
    .array(labelSchema)
    .min(1)
    .max(100)
    .optional()
    .describe("Makes it a quiz question. Multiple choice needs all of these, and a ranking this order."),
  quiz: idSchema.optional().describe('The quiz that it counts towards: "quiz" by default.'),
};

const choices = {
  options: z.array(labelSchema).min(2).max(100).describe("The choices, in order."),
  shuffle: z.boolean().default(false).describe("Give each participant the options in a random order."),
};

const ends = {
  minLabel: labelSchema.optional().describe("The label of the lowest point."),
  maxLabel: labelSchema.optional().describe("The label of the highest point."),
};

const points = {
  min: z.int().min(-10).default(1).describe("The lowest point."),
  max: z.int().max(20).default(7).describe("The highest point."),
  ...ends,
};

const instrument = {
  ...shared,
  text: textSchema.default("").meta({ multiline: true, description: "Shown above the standard items." }),
};

export const questionSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("scale"), ...shared, ...rules, ...points }),
  z.strictObject({ type: z.literal("single"), ...shared, ...rules, ...choices, ...scored }),
  z.strictObject({ type: z.literal("multiple"), ...shared, ...rules, ...choices, ...scored }),
  z.strictObject({
    type: z.literal("number"),
    ...shared,
    ...rules,
    min: z.number().optional().describe("The smallest number accepted."),
    max: z.number().optional().describe("The largest number accepted."),
    ...scored,
  }),
  z.strictObject({ type: z.literal("text"), ...shared, ...rules, ...scored }),
  z.strictObject({
    type: z.literal("slider"),
    ...shared,
    ...rules,
    min: z.number().default(0).describe("The left end."),
    max: z.number().default(100).describe("The right end."),
    step: z.number().positive().default(1).describe("The distance between two positions."),
    ...ends,
  }),
  z.strictObject({ type: z.literal("ranking"), ...shared, ...choices, ...scored }),
  z.strictObject({
    type: z.literal("grid"),
    ...shared,
    rows: z.record(idSchema, labelSchema).describe("The statements to rate, by id."),
    ...points,
    total: z.enum(["mean", "sum"]).optional().describe("Combines the rows into one score."),
    reversed: z.array(idSchema).default([]).describe("The rows that count backwards in the total."),
  }),
  z.strictObject({ type: z.literal("nasa-tlx"), ...instrument }),
  z.strictObject({ type: z.literal("sus"), ...instrument }),
]);
export type Question = z.output<typeof questionSchema>;
export type QuestionOf<Type extends Question["type"]> = Extract<Question, { type: Type }>;

/** A question with several items, each of which gets its own answer. */
export type Battery = QuestionOf<"grid" | "nasa-tlx" | "sus">;

/** What gets one answer: a simple question, or an item of a battery. */
export type Item = Exclude<Question, Battery> & {
  screen?: AnswerRule;
  attentionCheck?: AnswerRule;
  correct?: string[];
  quiz?: string;
};

export const surveySchema = z.array(questionSchema).max(200).default([]);

export const answerSchema = z.union([
  z.string().max(MAX_ANSWER_CHARACTERS),
  z.number(),
  z.array(z.string().max(500)).max(100),
]);
export type Answer = z.infer<typeof answerSchema>;
