import { z } from "zod";
import type { PromptMessage, ToolDefinition } from "@/lib/participant/models/message";

export const modelStepSchema = z.object({
  text: z.string(),
  calls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })),
  reasoning: z.array(z.object({ id: z.string(), encrypted: z.string() })),
});

/** One request to a model, and how to read its reply. */
export interface Question<Answer> {
  name: "requests" | "calls" | "insights" | "score";
  messages: PromptMessage[];
  /** With these, no format is asked for. The reply is kept in the form of `modelStepSchema`. */
  tools?: ToolDefinition[];
  /** What the server is asked to hold the reply to. Its bounds keep a small model from running on. */
  format: z.ZodType;
  /** What is accepted, which is looser: not every server enforces a format. */
  answer: z.ZodType<Answer>;
}

/** Gives the answer, or throws if the call failed or its reply cannot be read. */
export type Ask = <Answer>(question: Question<Answer>) => Promise<Answer>;
