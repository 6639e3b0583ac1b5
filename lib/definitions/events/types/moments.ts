import { z } from "zod";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { defineEvent } from "./define-event";

export const unavailableSchema = z.enum(["paused", "hidden", "busy", "cooldown", "budget", "policy"]);
export type Unavailable = z.infer<typeof unavailableSchema>;

const share = z.number().min(0).max(1);
const momentNumber = z.int().min(1).max(1_000_000);
const question = z.string().max(100).describe("The question's id.");

export const momentEvents = [
  defineEvent("moment", "A trigger fired in a randomised condition. The situation is from before the draw.", {
    number: momentNumber.describe("Counts from 1 in the attempt."),
    trigger: z.enum(TRIGGERS),
    hadError: z.boolean().describe("The attempt's last finished run had raised an error or timed out."),
    pauseMs: z.int().nonnegative().describe("Since the last keystroke, or since the task came into view."),
    struggle: share.describe("Effort with little progress, from 0 to 1."),
    flow: share.describe("Steady typing, from 0 to 1."),
    unavailable: unavailableSchema
      .optional()
      .describe("Why the assistant could not speak. Nothing was drawn."),
    probability: share.describe("Of speaking."),
    draw: share.optional().describe("Seeded by the participant, the attempt and the number."),
    assigned: z.boolean().describe("The draw is below the probability, so the assistant was to speak."),
    batch: z.string().optional().describe("The batch that was to be shown, or that was prefetched for it."),
  }),
  defineEvent("moment_question_shown", "The participant was asked whether help would have been useful.", {
    question,
    moment: momentNumber
      .optional()
      .describe("The moment that it followed. Absent if it came at an interval."),
  }),
  defineEvent("moment_question_answered", "The participant answered or dismissed that question.", {
    question,
    answer: z.enum(["yes", "no", "dismissed"]),
  }),
  defineEvent("moment_question_expired", "That question went away unanswered.", { question }),
] as const;
