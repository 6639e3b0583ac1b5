import { z } from "zod";
import { idSchema } from "./common";

export const analysisSchema = z.strictObject({
  baseline: idSchema
    .optional()
    .describe('The reference condition: "baseline" if there is one, else the first.'),
  baselineRating: idSchema.default("useful_baseline").describe("The question that rates the baseline."),
  proactiveRating: idSchema
    .default("useful_proactive")
    .describe("The question that rates the other assistant."),
  primary: z.array(idSchema).max(10).default([]).describe("The outcomes that the report leads with."),
  secondary: z.array(idSchema).max(50).default([]).describe("Further outcomes that the study declares."),
});
