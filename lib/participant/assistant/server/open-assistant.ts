import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import type { Assistant } from "@/lib/definitions/study/schema/condition";
import type { Study } from "@/lib/definitions/study/schema/study";
import { openAttemptOf } from "@/lib/participant/progress/server/open-attempt-of";
import type { Setup } from "../prompts/build-messages";
import { type TaskForPrompts, taskForPrompts } from "../prompts/task-for-prompts";

/** What a route hands to a use case. The signal fires when the browser hangs up. */
export interface Asked<Request> {
  participant: Participant;
  request: Request;
  signal: AbortSignal;
}

/** All that a question to the model is made from, besides the request. */
export interface QuestionSetup extends Setup {
  reference: string;
  task: TaskForPrompts;
}

export interface OpenAssistant extends QuestionSetup {
  participant: Participant;
  attemptId: string;
  limits: Study["limits"];
  signal: AbortSignal;
}

/** The assistant of the participant's open attempt, if their condition has what is being asked for. */
export async function openAssistant(
  services: Services,
  { participant, request, signal }: Asked<{ attempt: string; reference: string }>,
  offers: (assistant: Assistant) => boolean,
): Promise<OpenAssistant> {
  const { attempt, condition, task, study } = await openAttemptOf(services, participant, request.attempt);
  const { assistant } = condition;
  if (!assistant || !offers(assistant))
    throw new AppError("forbidden", "This assistant does not offer that.");
  return {
    participant,
    attemptId: attempt.id,
    reference: request.reference,
    assistant,
    prompts: study.prompts,
    limits: study.limits,
    task: taskForPrompts(task),
    signal,
  };
}
