import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { graceEnd } from "./grace-end";

/** The rest of a browser's backlog usually follows within this time. */
const SETTLE_MS = 2000;

/** Queues another grade for attempts whose edits arrived after they closed, but within the grace window. */
export async function queueLateGrades(
  services: Services,
  participant: Pick<Participant, "studyId" | "versionNumber">,
  { attemptIds, receivedAt }: { attemptIds: string[]; receivedAt: number },
): Promise<void> {
  const { db, now } = services;
  const { study } = await loadVersion(services, participant.studyId, participant.versionNumber);
  const attempts = await db.attempt.findMany({
    where: {
      id: { in: attemptIds },
      // Submit and Skip bring their code with them.
      codeJson: null,
      closedAt: { not: null },
      grades: { none: { reason: "late", status: "queued" } },
    },
    include: { grades: { select: { versionNumber: true }, orderBy: { id: "desc" }, take: 1 } },
  });
  for (const attempt of attempts) {
    if (receivedAt > (await graceEnd(services, attempt, study.tasks.graceMinutes))) continue;
    await db.grade.create({
      data: {
        attemptId: attempt.id,
        reason: "late",
        // After a regrade, the corrected tests stay in force.
        versionNumber: attempt.grades[0]?.versionNumber ?? participant.versionNumber,
        dueAt: new Date(now() + SETTLE_MS),
        createdAt: new Date(now()),
      },
    });
  }
}
