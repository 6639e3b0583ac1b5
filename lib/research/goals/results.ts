import { z } from "zod";
import { insightSchema } from "@/lib/definitions/study/schema/suggestion";
import { goalSchema } from "./goal";

const checkedInsightSchema = insightSchema.extend({
  rejectedEvidence: z.int().describe("Quotations that were not found in the tree, and were left out."),
});
export type CheckedInsight = z.infer<typeof checkedInsightSchema>;

/** A model with its settings. Two set-ups with one id ask the same questions of the same model. */
const setUpSchema = z.object({ id: z.string(), name: z.string(), rehearsal: z.boolean() });
export type SetUp = z.infer<typeof setUpSchema>;

/** A row for each insight and a column for each bug. Null where the judge's call failed or was not made. */
const scoresSchema = z.array(z.array(z.int().min(1).max(5).nullable()));
export type Scores = z.infer<typeof scoresSchema>;

/** One agent's work on one goal within one budget, as one judge scored it. */
const trialSchema = z.object({
  kind: z.literal("trial"),
  goal: z.string(),
  agent: setUpSchema,
  judge: setUpSchema,
  rounds: z.int().nonnegative(),
  insights: z.array(checkedInsightSchema).nullable().describe("Null if the agent did not answer."),
  scores: scoresSchema,
  control: z.object({ goal: z.string(), scores: scoresSchema }).nullable(),
  status: z.enum(["complete", "failed", "unfinished"]),
  error: z.string().optional(),
  tokens: z.object({ agent: z.number(), judge: z.number() }),
});
export type Trial = z.infer<typeof trialSchema>;

const callSchema = z.object({
  kind: z.literal("call"),
  key: z.string(),
  model: z.string().describe("As the provider reported it."),
  messages: z.array(z.object({ role: z.string(), content: z.string() })),
  reply: z.string().nullable().describe("Null if the call failed."),
  cutOff: z.boolean(),
  error: z.string().optional(),
  tokens: z.number(),
  milliseconds: z.number(),
});
export type Call = z.infer<typeof callSchema>;

const goalsSchema = z.object({ kind: z.literal("goals"), goals: z.record(z.string(), goalSchema) });

/** A line of the results file. */
export const recordSchema = z.discriminatedUnion("kind", [goalsSchema, callSchema, trialSchema]);
export type ResultRecord = z.infer<typeof recordSchema>;

export function trialKey({ goal, agent, judge, rounds }: Trial): string {
  return [goal, agent.id, judge.id, rounds].join("/");
}
