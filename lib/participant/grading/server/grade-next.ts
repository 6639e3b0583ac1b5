import type { Grade, Prisma } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { messageOf } from "@/lib/base/shared/errors";
import { loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { appendServerEvents } from "@/lib/participant/log/server/append-server-events";
import { participantNow } from "@/lib/participant/progress/server/participant-now";
import { regradeSubmissions } from "./regrade";
import { rescoreProgress } from "./rescore-progress";
import { scoreUnsubmitted } from "./score-unsubmitted";
import { workToGrade } from "./work-to-grade";

export const LEASE_MS = 60_000;
export const MAX_TRIES = 6;
const FIRST_RETRY_MS = 2000;

type Lease = Pick<Grade, "id" | "tries">;

/** Grades the attempt that has waited longest, and returns false if none waits. Safe on many instances at once. */
export async function gradeNext(services: Services): Promise<boolean> {
  const { db, now, log } = services;
  // A running grade whose lease has ended belonged to a process that died.
  const [lease] = await db.$queryRaw<Lease[]>`
    UPDATE "Grade" SET status = 'running', tries = tries + 1, "dueAt" = ${new Date(now() + LEASE_MS)}
    WHERE id = (
      SELECT id FROM "Grade" WHERE status IN ('queued', 'running') AND "dueAt" <= ${new Date(now())}
      ORDER BY "dueAt", id LIMIT 1 FOR UPDATE SKIP LOCKED
    ) RETURNING id, tries`;
  if (!lease) return false;

  const held = { ...lease, status: "running" } as const;
  const renewal = setInterval(() => {
    db.grade.updateMany({ where: held, data: { dueAt: new Date(now() + LEASE_MS) } }).catch(() => {});
  }, LEASE_MS / 3);
  try {
    await grade(services, held);
  } catch (error) {
    log.error({ grade: lease.id, tries: lease.tries, err: error }, "grading failed");
    // Our fault leaves the score empty. It is never a 0.
    await db.grade.updateMany({
      where: held,
      data: {
        status: lease.tries < MAX_TRIES ? "queued" : "failed",
        dueAt: new Date(now() + FIRST_RETRY_MS * 3 ** Math.min(lease.tries - 1, MAX_TRIES)),
        faultJson: toJson(messageOf(error)),
      },
    });
  } finally {
    clearInterval(renewal);
  }
  return true;
}

async function grade(services: Services, held: Lease & Prisma.GradeWhereInput): Promise<void> {
  const { db, grader } = services;
  const { attempt, reason, versionNumber } = await db.grade.findUniqueOrThrow({
    where: { id: held.id },
    include: { attempt: { include: { participant: true } } },
  });
  const { participant } = attempt;
  const pinned = await loadVersion(services, participant.studyId, participant.versionNumber);
  const task = taskOf(await loadVersion(services, participant.studyId, versionNumber), attempt.task);
  const work = await workToGrade(services, { attempt, reason, pinned });
  const { code: scored, score, passedAsStood } = await scoreUnsubmitted(grader, task, work);
  const code = { codeJson: toJson(scored), stoodCodeJson: toJson(work.stood) };

  if (reason === "late") {
    const earlier = await db.grade.findFirst({
      where: { attemptId: attempt.id, id: { lt: held.id } },
      orderBy: { id: "desc" },
    });
    // Events that were sent twice, or made after the deadline, change nothing.
    if (earlier?.codeJson === code.codeJson && earlier.stoodCodeJson === code.stoodCodeJson) {
      await db.grade.deleteMany({ where: held });
      return;
    }
  }
  if (reason === "regrade") await regradeSubmissions(services, attempt.id, task);
  const { passed, total } = score;
  const result = { ...code, passed, total, passedAsStood, scoreJson: toJson(score) };
  await db.$transaction(async (tx) => {
    // The participant's row first, as everywhere, so that no two transactions wait for each other.
    await tx.$executeRaw`SELECT 1 FROM "Participant" WHERE id = ${participant.id} FOR NO KEY UPDATE`;
    const data = { ...result, status: "done", faultJson: null, gradedAt: new Date(services.now()) } as const;
    if ((await tx.grade.updateMany({ where: held, data })).count === 0) return;
    await rescoreProgress(tx, [attempt.id], services.now());
    const event = { type: "graded", attempt: attempt.id, reason, passed, total } as const;
    await appendServerEvents(tx, participant.id, participantNow(services, participant), [event]);
  });
}
