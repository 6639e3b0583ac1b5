import { z } from "zod";
import { agentSchema } from "./agent";
import { labelSchema, markdownSchema } from "./common";
import { modelSchema } from "./model";
import { momentQuestionSchema } from "./moment-question";
import { promptsSchema } from "./prompts";
import { suggestionsSchema } from "./suggestions";

const assistantSchema = z.strictObject({
  model: modelSchema.prefault({}),
  chat: z
    .strictObject({
      enabled: z.boolean().default(true).describe("Offer chat."),
      seesCode: z.boolean().default(false).describe("Send the editor's code with each message."),
    })
    .prefault({}),
  context: z
    .strictObject({
      statement: z.boolean().default(false).describe("The task statement."),
      goal: z.boolean().default(false).describe("The participant's own description of their goal."),
      recentEdits: z.boolean().default(false).describe("What they changed lately."),
      output: z.boolean().default(false).describe("The output of their last run."),
      projectCharacters: z
        .int()
        .min(0)
        .max(1_000_000)
        .default(40_000)
        .describe("In a project, how much of the files other than the open one goes wherever code does."),
    })
    .prefault({})
    .describe("What else the model is told."),
  suggestions: suggestionsSchema.optional().describe("Leave out for an assistant that only answers."),
  preview: z.boolean().default(false).describe("Offer to merge code into the editor, as a diff."),
  autocomplete: z
    .strictObject({
      idleSeconds: z.number().min(0.1).max(60).default(2).describe("The pause before asking."),
      maxLines: z.int().min(1).max(50).default(6).describe("The longest completion."),
    })
    .optional()
    .describe("Inline completions as ghost text."),
  agent: agentSchema
    .optional()
    .describe("Answer the chat with an agent that reads, edits and runs the code."),
  scripted: z
    .array(z.enum(["chat", "suggestions", "autocomplete"]))
    .optional()
    .describe("What is answered from the task's replies.yaml instead of by the model."),
  prompts: promptsSchema.prefault({}).describe("Replaces the study's prompts for this condition."),
});
export type Assistant = z.output<typeof assistantSchema>;

/** The part of an assistant that the browser may know. */
export type AssistantSettings = Omit<Assistant, "model" | "prompts" | "scripted">;
/** With how long a page should wait for a call. */
export type PageSettings = AssistantSettings & { timeoutSeconds: number };

export const conditionSchema = z.strictObject({
  label: labelSchema.optional().describe("For the console and charts. Participants never see it."),
  instructions: markdownSchema.default("").describe("Shown before a period under this condition."),
  assistant: assistantSchema.optional().describe("Leave out for a condition with no assistant."),
  momentQuestion: momentQuestionSchema
    .optional()
    .describe("Ask during the tasks whether help would have been useful just now."),
});
export type Condition = z.output<typeof conditionSchema>;

export function assistantSettings(assistant: Assistant): PageSettings {
  const { model, prompts: _prompts, scripted: _scripted, ...settings } = assistant;
  return { ...settings, timeoutSeconds: model.timeoutSeconds };
}

/** Whether participants need the editor that can show completions and hovers. */
export function hasCompletions(study: {
  conditions: Record<string, Condition>;
  editor: Record<string, boolean>;
}): boolean {
  const { conditions, editor } = study;
  return (
    Object.values(editor).some(Boolean) ||
    Object.values(conditions).some(({ assistant }) => assistant?.autocomplete)
  );
}
