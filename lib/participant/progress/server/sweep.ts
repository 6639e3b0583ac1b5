import type { Services } from "@/lib/base/services/services";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { changeParticipant } from "./change-participant";
import { findParticipant } from "./find-participant";
import { settleDeadline } from "./settle-deadline";
import { endPart } from "./transitions";

/** Closes periods and windows whose browser is gone. Instances may overlap, since each change checks again under its lock. */
export async function closeDuePeriods(services: Services): Promise<void> {
  const due = await services.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Participant"
    WHERE status = 'active' AND coalesce(deadline, "returnBy") - "clockOffsetMs" * interval '1 millisecond' <= ${new Date(services.now())}`;
  await forEach(services, due, async ({ id }) =>
    settleDeadline(services, await findParticipant(services, id)),
  );
}

/**
 * Frees the places of those who left. Time while the server was down does not count against anyone, nor does a
 * period, which they may have worked through offline. Whoever has answered everything, or is waiting for a later
 * session, keeps their place.
 */
export async function refillPlaces(services: Services, upSince: number): Promise<void> {
  const waiting = await services.db.participant.findMany({
    where: { status: "active", deadline: null, opensAt: null, stage: { not: "finish" } },
    select: { id: true, studyId: true, versionNumber: true, lastActiveAt: true },
  });
  await forEach(services, waiting, async (known) => {
    const { study } = await loadVersion(services, known.studyId, known.versionNumber);
    const cutOff = services.now() - study.recruitment.dropOutMinutes * 60_000;
    if (Math.max(Number(known.lastActiveAt), upSince) > cutOff) return;
    await changeParticipant(services, known, async (change) => {
      const { id, status, opensAt, lastActiveAt, clockOffsetMs } = change.participant;
      const closedSince = await change.tx.attempt.count({
        where: { participantId: id, closedAt: { gt: new Date(cutOff + clockOffsetMs) } },
      });
      if (status === "active" && opensAt === null && Number(lastActiveAt) <= cutOff && closedSince === 0) {
        await endPart(change, "dropped_out");
      }
    });
  });
}

/** A fault with one participant must not keep the sweep from the rest. */
async function forEach<Row extends { id: string }>(
  { log }: Services,
  participants: Row[],
  work: (participant: Row) => Promise<unknown>,
): Promise<void> {
  for (const participant of participants) {
    await work(participant).catch((err: unknown) =>
      log.error({ err, participant: participant.id }, "sweep failed"),
    );
  }
}
