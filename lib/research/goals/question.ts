import type { z } from "zod";
import type { PromptMessage } from "@/lib/participant/models/message";

/** One request to a model, and how to read its reply. */
export interface Question<Answer> {
  name: "requests" | "insights" | "score";
  messages: PromptMessage[];
  /** What the server is asked to hold the reply to. Its bounds keep a small model from running on. */
  format: z.ZodType;
  /** What is accepted, which is looser: not every server enforces a format. */
  answer: z.ZodType<Answer>;
}

/** Gives the answer, or throws if the call failed or its reply cannot be read. */
export type Ask = <Answer>(question: Question<Answer>) => Promise<Answer>;
