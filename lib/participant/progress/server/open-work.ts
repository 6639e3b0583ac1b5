import type { Attempt, Transaction } from "@/lib/base/db/database";
import { AppError } from "@/lib/base/shared/errors";
import type { Code } from "@/lib/definitions/files/files";
import { givesFeedback } from "@/lib/definitions/study/schema/submit";
import { type LoadedVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { hasHiddenTests } from "@/lib/definitions/tasks/task";
import type { SubmissionsView } from "@/lib/participant/protocol/session-view";
import type { Change } from "./change-participant";
import { readStanding } from "./read-submissions";

/** Null for an attempt whose Submit gives no feedback. */
export async function submissionsOf(
  db: Transaction,
  version: LoadedVersion,
  attempt: Pick<Attempt, "id" | "task">,
): Promise<SubmissionsView | null> {
  const { submit } = version.study.tasks;
  const applies = givesFeedback(submit) && hasHiddenTests(taskOf(version, attempt.task));
  return applies ? readStanding(db, attempt.id, submit) : null;
}

/** The open attempt, for code that is being handed in. Code of the wrong kind could never be graded. */
export async function openWork(
  { tx, version, participant }: Change,
  code: Code,
): Promise<{ attempt: Attempt; submissions: SubmissionsView | null }> {
  const attempt = await tx.attempt.findUniqueOrThrow({ where: { id: participant.attemptId ?? "" } });
  const { project } = taskOf(version, attempt.task);
  if ((typeof code === "string") === Boolean(project))
    throw new AppError(
      "invalid",
      project ? "A project's code is a set of files." : "This task's code is one text.",
    );
  return { attempt, submissions: await submissionsOf(tx, version, attempt) };
}
