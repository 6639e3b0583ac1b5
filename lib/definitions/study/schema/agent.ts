import { z } from "zod";
import { TOOL_NAMES } from "./tool-names";

export const agentSchema = z.strictObject({
  approval: z
    .enum(["each", "end", "none"])
    .default("each")
    .describe(
      "The participant approves each edit, or all changes at the end. With none, edits apply at once.",
    ),
  plan: z.boolean().default(false).describe("Show a plan, and wait for approval before any edit."),
  tools: z
    .array(z.enum(TOOL_NAMES))
    .min(1)
    .default([...TOOL_NAMES])
    .describe("What it can do with the files."),
  maxSteps: z.int().min(1).max(100).default(25).describe("Model calls in one turn."),
  maxMinutes: z
    .number()
    .positive()
    .max(60)
    .default(5)
    .describe("The length of one turn, without waits for approval."),
  show: z
    .enum(["steps", "summary", "cursor"])
    .default("steps")
    .describe("Show every step, only its changes and last message, or those and its cursor in the code."),
  initiative: z
    .enum(["request", "proactive"])
    .default("request")
    .describe("A proactive agent also investigates on a copy whenever the suggestions' policy would speak."),
  anchored: z
    .boolean()
    .default(false)
    .describe("Show a proactive message beside the line that it cites, too."),
});
export type AgentSettings = z.output<typeof agentSchema>;
