import { z } from "zod";

const text = z.string().min(1).max(20_000);

/** A task's replies.yaml: what a scripted assistant says, the same for everyone. */
export const scriptSchema = z.strictObject({
  chat: z.array(text).min(1).max(100).optional(),
  suggestions: z
    .array(
      z.strictObject({
        type: text.default("Suggestion"),
        title: text,
        explanation: z.string().max(20_000).default(""),
        code: text.optional(),
      }),
    )
    .min(1)
    .max(100)
    .optional(),
  autocomplete: z
    .array(z.strictObject({ after: text, text }))
    .min(1)
    .max(100)
    .optional(),
});
export type Script = z.output<typeof scriptSchema>;
