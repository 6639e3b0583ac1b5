import { z } from "zod";
import { actionSchema } from "@/lib/definitions/study/schema/suggestion";
import { triggerSchema } from "./assistant";
import { defineEvent } from "./define-event";
import { inFileSchema } from "./file-schemas";

export const policyEvents = [
  defineEvent("decision", "The policy reached a decision point.", {
    trigger: triggerSchema,
    action: z.enum([...actionSchema.options, "silence"]),
    benefit: z.number().describe("The expected benefit of speaking."),
    cost: z.number().describe("The cost of interrupting."),
    reasons: z.array(z.string()).describe("What weighed for and against, in words."),
    batch: z.string().optional().describe("The batch that it asked for."),
  }),
  defineEvent("evidence_opened", "A citation was clicked.", { suggestion: z.string(), index: z.int() }),
  defineEvent("question_answered", "A question card was answered in place.", {
    suggestion: z.string(),
    text: z.string(),
  }),
  defineEvent("suggestions_paused", "The participant paused or resumed suggestions.", {
    paused: z.boolean(),
  }),
  defineEvent("frequency_set", "The participant chose how often to get suggestions.", {
    frequency: z.enum(["less", "normal", "more"]),
  }),
  defineEvent("goal_described", "The participant said what they are working on.", { text: z.string() }),
  defineEvent("completion_shown", "Ghost text appeared.", {
    completion: z.string(),
    offset: z.int(),
    text: z.string(),
    path: inFileSchema,
  }),
  defineEvent("completion_accepted", "Ghost text was taken.", { completion: z.string() }),
  defineEvent("completion_rejected", "Ghost text was dismissed or typed over.", {
    completion: z.string(),
    overtaken: z.boolean().optional().describe("An edit of the agent's removed it, so this was no decision."),
  }),
] as const;
