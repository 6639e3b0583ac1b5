import { z } from "zod";

export const DEFAULT_WINDOW_SECONDS = 120;

const probability = z.number().min(0).max(1);

const at = (occasion: string): z.ZodOptional<z.ZodNumber> =>
  probability.optional().describe(`The probability ${occasion}.`);

export const randomiseSchema = z.strictObject({
  probability: probability.default(0.5).describe("The probability of speaking at a moment."),
  byTrigger: z
    .strictObject({
      idle: at("in a pause"),
      error: at("after a run with an error"),
      success: at("after a run without errors"),
      block: at("after a finished block"),
      comment: at("after a comment"),
      selection: at("after a selection"),
    })
    .prefault({})
    .describe("Replaces the overall probability for these triggers."),
  windowSeconds: z
    .number()
    .min(5)
    .max(3600)
    .default(DEFAULT_WINDOW_SECONDS)
    .describe("How long after a moment its outcomes are measured."),
});
export type RandomiseSettings = z.output<typeof randomiseSchema>;
