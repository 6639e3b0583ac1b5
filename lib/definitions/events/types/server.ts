import { z } from "zod";
import { answerSchema } from "@/lib/definitions/study/schema/question";
import { ATTEMPT_STATUSES, PARTICIPANT_STATUSES } from "@/lib/definitions/study/vocabulary";
import { defineEvent } from "./define-event";
import { filesSchema } from "./file-schemas";

export const serverEvents = [
  defineEvent("consented", "The participant agreed to the consent form.", {
    version: z.int().describe("The study version whose form they saw."),
    optIns: z.record(z.string(), z.boolean()).optional().describe("Whether they agreed to each opt-in."),
  }),
  defineEvent("answered", "A survey was submitted.", {
    stage: z.string(),
    answers: z.record(z.string(), answerSchema),
    optionOrders: z
      .record(z.string(), z.array(z.string()))
      .optional()
      .describe("For each question with shuffled options, the order in which they were shown."),
  }),
  defineEvent("assigned", "The participant got an arm and a plan.", {
    arm: z.string(),
    periods: z.array(
      z.object({
        condition: z.string(),
        tasks: z.array(z.string()),
        conditions: z.array(z.string()).optional(),
      }),
    ),
    stratum: z.string().optional().describe("The group within which the arms were balanced."),
  }),
  defineEvent("stage_entered", "The participant moved to a stage.", { stage: z.string() }),
  defineEvent("attempt_opened", "A task was shown to the participant.", { task: z.string() }),
  defineEvent("attempt_closed", "An attempt ended.", {
    status: z.enum(ATTEMPT_STATUSES),
    code: z.string().optional().describe("What was submitted."),
    files: filesSchema.optional().describe("The same for a project."),
  }),
  defineEvent("submitted", "The participant submitted for feedback. submissions.csv has the code.", {
    submission: z.int().describe("Its number in the attempt, from 1."),
  }),
  defineEvent("submission_graded", "A submission got its result.", {
    submission: z.int(),
    passed: z.int(),
    total: z.int(),
  }),
  defineEvent("graded", "An attempt got a score.", {
    reason: z.enum(["closed", "late", "regrade"]),
    passed: z.int(),
    total: z.int(),
  }),
  defineEvent("model_called", "A model call ended. model_calls.csv has its messages and reply.", {
    call: z.string(),
    purpose: z.string(),
    outcome: z.string(),
  }),
  defineEvent("time_granted", "A researcher gave extra time.", { period: z.int(), minutes: z.number() }),
  defineEvent(
    "status_changed",
    "The participant's session ended, or (status active) a researcher reinstated them.",
    { status: z.enum(PARTICIPANT_STATUSES) },
  ),
] as const;

export const unrecognisedEvent = defineEvent(
  "unrecognised",
  "The browser sent something that fits no other event. It is kept as it came.",
  { raw: z.unknown() },
);
