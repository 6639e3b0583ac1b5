import type { Participant, Transaction } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import type { ServerEvent } from "@/lib/definitions/events/event";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type LoadedVersion, loadVersion } from "@/lib/definitions/study/server/load-version";
import { appendServerEvents } from "@/lib/participant/log/server/append-server-events";
import { participantNow } from "./participant-now";
import type { TimedServerEvent } from "./server-events";

/** One step of a participant's progress, under a lock on their row. */
export interface Change {
  tx: Transaction;
  services: Services;
  version: LoadedVersion;
  study: Study;
  /** Set its progress fields freely. They are written back if anything was logged. */
  participant: Participant;
  /** On the participant's clock. */
  time: number;
  log(event: ServerEvent & { attempt?: string; time?: number }): void;
  /** What it has logged so far, which is not in the database yet. */
  logged: readonly TimedServerEvent[];
}

export async function changeParticipant(
  services: Services,
  known: Pick<Participant, "id" | "studyId" | "versionNumber">,
  work: (change: Change) => Promise<void>,
): Promise<Participant> {
  const version = await loadVersion(services, known.studyId, known.versionNumber);
  const participant = await services.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "Participant" WHERE id = ${known.id} FOR NO KEY UPDATE`;
    const locked = await tx.participant.findUnique({ where: { id: known.id } });
    if (!locked) throw new AppError("not_found", "This participant has been erased.");
    return applyChange({ tx, services, version, participant: locked }, work);
  });
  services.wakeJobs();
  return participant;
}

/** For a participant whose row this transaction has locked or made. */
export async function applyChange(
  context: Omit<Change, "study" | "time" | "log" | "logged">,
  work: (change: Change) => Promise<void>,
): Promise<Participant> {
  const { tx, services, participant } = context;
  const time = participantNow(services, participant);
  const events: (Parameters<Change["log"]>[0] & { time: number })[] = [];
  await work({
    ...context,
    study: context.version.study,
    time,
    logged: events,
    log: (event) => events.push({ ...event, time: event.time ?? time }),
  });
  if (events.length === 0) return participant;

  await appendServerEvents(tx, participant.id, time, events);
  const { status, stage, arm, cell, attemptId, deadline, rehearsal, lastActiveAt, endedAt } = participant;
  const { stratumJson, opensAt, returnBy } = participant;
  return tx.participant.update({
    where: { id: participant.id },
    data: {
      status,
      stage,
      arm,
      cell,
      stratumJson,
      opensAt,
      returnBy,
      attemptId,
      deadline,
      rehearsal,
      lastActiveAt,
      endedAt,
      revision: { increment: 1 },
    },
  });
}
