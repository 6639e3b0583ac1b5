import type { Submission } from "@/lib/base/db/database";
import { fromJson, toJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import type { Services } from "@/lib/base/services/services";
import type { Code } from "@/lib/definitions/files/files";
import { loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { appendServerEvents } from "@/lib/participant/log/server/append-server-events";
import { participantNow } from "@/lib/participant/progress/server/participant-now";

/** Short, because a participant waits while a server that died holds it. */
export const SUBMISSION_LEASE_MS = 15_000;
const MAX_TRIES = 2;

type Lease = Pick<Submission, "attemptId" | "number" | "tries" | "codeJson">;

/** Grades an attempt's waiting submission, or without an id any that a stopped server left. False if none waits. */
export async function gradeSubmission(services: Services, attemptId?: string): Promise<boolean> {
  const { db, now, log } = services;
  const leaseEnd = (): Date => new Date(now() + SUBMISSION_LEASE_MS);
  const [lease] = await db.$queryRaw<Lease[]>`
    UPDATE "Submission" SET status = 'running', tries = tries + 1, "dueAt" = ${leaseEnd()}
    WHERE ("attemptId", number) = (
      SELECT "attemptId", number FROM "Submission" WHERE status IN ('queued', 'running')
        AND "dueAt" <= ${new Date(now())} AND (${attemptId ?? null}::text IS NULL OR "attemptId" = ${attemptId ?? null})
      ORDER BY "dueAt" LIMIT 1 FOR UPDATE SKIP LOCKED
    ) RETURNING "attemptId", number, tries, "codeJson"`;
  if (!lease) return false;

  const { codeJson, ...key } = lease;
  const held = { ...key, status: "running" } as const;
  const renewal = setInterval(() => {
    db.submission.updateMany({ where: held, data: { dueAt: leaseEnd() } }).catch(() => {});
  }, SUBMISSION_LEASE_MS / 3);
  try {
    const { participant, task } = await db.attempt.findUniqueOrThrow({
      where: { id: key.attemptId },
      select: { task: true, participant: true },
    });
    const version = await loadVersion(services, participant.studyId, participant.versionNumber);
    let score: Score | undefined;
    for (let tries = 0; !score && tries < MAX_TRIES; tries++) {
      score = await services.grader
        .grade(taskOf(version, task), fromJson<Code>(codeJson), { lane: "urgent" })
        .catch((err: unknown) => void log.error({ ...key, err }, "grading a submission failed"));
    }
    await db.$transaction(async (tx) => {
      // The new revision makes the page fetch the result.
      await tx.participant.updateMany({
        where: { id: participant.id },
        data: { revision: { increment: 1 } },
      });
      const time = participantNow(services, participant);
      const result = score
        ? ({ status: "done", scoreJson: toJson(score) } as const)
        : ({ status: "failed" } as const);
      const { count } = await tx.submission.updateMany({
        where: held,
        data: { ...result, gradedAt: new Date(time) },
      });
      if (count === 0 || !score) return;
      const { passed, total } = score;
      await appendServerEvents(tx, participant.id, time, [
        { type: "submission_graded", attempt: key.attemptId, submission: key.number, passed, total },
      ]);
    });
  } finally {
    clearInterval(renewal);
  }
  return true;
}
