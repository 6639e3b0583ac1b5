import { z } from "zod";
import { DEFAULT_PROMPTS } from "./default-prompts";
import { PLACEHOLDERS, type PromptName, placeholderProblems } from "./placeholders";

function prompts<Field extends z.ZodType>(
  field: (text: z.ZodString, name: PromptName) => Field,
): z.ZodObject<Record<PromptName, Field>, z.core.$strict> {
  const prompt = (name: PromptName, purpose: string): Field => {
    const text = z
      .string()
      .max(50_000)
      .superRefine((written, context) => {
        for (const message of placeholderProblems(name, written))
          context.addIssue({ code: "custom", message });
      })
      .meta({ multiline: true });
    const placeholders = PLACEHOLDERS[name].map((placeholder) => `{{${placeholder}}}`).join(", ");
    return field(text, name).describe(`${purpose} It may use ${placeholders}.`);
  };
  return z.strictObject({
    chat: prompt("chat", "The system prompt for chat."),
    guide: prompt("guide", "The guiding prompt: which kinds of help to offer."),
    suggest: prompt("suggest", "Asks for a batch of suggestions."),
    debug: prompt("debug", "Asks for fixes after a run ended in an error."),
    insight: prompt("insight", "Asks for what the situation-aware policy chose."),
    preview: prompt("preview", "Asks to merge a suggestion into the code."),
    autocomplete: prompt("autocomplete", "Asks for the text at the cursor."),
    agent: prompt("agent", "The system prompt for the agent."),
  });
}

/** A condition's, each in place of the study's. */
export const promptsSchema = prompts((text) => text.optional());

/** A study's, with the defaults filled in, so that a saved version keeps the words that it was run with. */
export const studyPromptsSchema = prompts((text, name) => text.default(DEFAULT_PROMPTS[name]));
export type Prompts = z.output<typeof studyPromptsSchema>;
