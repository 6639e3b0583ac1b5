import type { Attempt, Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import type { Condition } from "@/lib/definitions/study/schema/condition";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type LoadedVersion, loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import type { Task } from "@/lib/definitions/tasks/task";

export interface OpenAttempt {
  attempt: Attempt;
  condition: Condition;
  task: Task;
  study: Study;
}

/** Refuses any attempt but the one that the participant is working on. */
export async function openAttemptOf(
  services: Services,
  participant: Participant,
  attemptId: string,
): Promise<OpenAttempt> {
  if (participant.attemptId !== attemptId) throw new AppError("forbidden", "That task is not open.");
  const version = await loadVersion(services, participant.studyId, participant.versionNumber);
  const attempt = await services.db.attempt.findUniqueOrThrow({ where: { id: attemptId } });
  const condition = conditionOf(version, attempt.condition);
  return { attempt, condition, task: taskOf(version, attempt.task), study: version.study };
}

export function conditionOf({ study, number }: LoadedVersion, id: string): Condition {
  const condition = study.conditions[id];
  if (!condition || !Object.hasOwn(study.conditions, id))
    throw new AppError("not_found", `Version ${number} has no condition "${id}".`);
  return condition;
}
