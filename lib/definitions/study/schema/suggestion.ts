import { z } from "zod";
import { pathSchema } from "@/lib/base/input/path-schema";

export const evidenceSchema = z.object({
  source: z.enum(["code", "traceback", "message"]),
  path: pathSchema.optional().describe("The file, where the context has more than one."),
  startLine: z.int().positive().optional(),
  endLine: z.int().positive().optional(),
  message: z.string().optional().describe("The id of the chat message cited."),
  quote: z.string().describe("The cited text, checked to stand in the source."),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** A claim and what it rests on. The situation-aware assistant and the goal benchmark both produce these. */
export const insightSchema = z.object({
  title: z.string(),
  explanation: z.string().describe("Markdown."),
  evidence: z.array(evidenceSchema),
});
export type Insight = z.infer<typeof insightSchema>;

export const actionSchema = z.enum(["notify", "question", "draft"]);
export type Action = z.infer<typeof actionSchema>;

/** One card of a batch. */
export const suggestionSchema = insightSchema.extend({
  id: z.string(),
  type: z.string().describe("The kind of help, as the model named it."),
  code: z.string().nullable(),
  action: actionSchema.optional().describe("Set by the situation-aware policy."),
  draft: z.string().optional().describe("For a draft: the whole file with the change made."),
  draftPath: pathSchema.optional().describe("That file, in a project."),
});
export type Suggestion = z.infer<typeof suggestionSchema>;
