import { z } from "zod";

/** Trimmed, since a space after the separator would indent the first line of code. */
const trimmed = z.string("is missing or is not text").trim();
export const filled = trimmed.min(1, "is empty");

export const realHumanEvalSchema = z.object({
  name: filled,
  task_description: filled,
  function_signature: trimmed,
  unit_test: filled,
  solution: filled,
});

/** A one-file task in RealHumanEval's fields. The other benchmarks are read into the same shape. */
export type SourceTask = z.infer<typeof realHumanEvalSchema> & {
  /** Where the name is only a number. */
  title?: string;
  /** Markdown that follows the plain-text description. */
  appendix?: string;
};
