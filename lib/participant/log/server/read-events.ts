import type { Event, Prisma, Transaction } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { upgradeEvent } from "@/lib/definitions/events/upgrade";

export function toLoggedEvent({ stream, seq, type, time, attemptId, dataJson }: Event): LoggedEvent {
  return upgradeEvent({
    ...fromJson<object>(dataJson),
    type,
    stream,
    seq,
    time: time.getTime(),
    attempt: attemptId,
  });
}

/** One participant's events, by key. */
export async function readEvents(
  db: Transaction,
  where: Prisma.EventWhereInput & { participantId: string },
): Promise<LoggedEvent[]> {
  const rows = await db.event.findMany({ where, orderBy: [{ stream: "asc" }, { seq: "asc" }] });
  return rows.map(toLoggedEvent);
}
