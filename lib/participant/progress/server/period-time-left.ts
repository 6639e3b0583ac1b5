import type { Transaction } from "@/lib/base/db/database";
import { SERVER_STREAM } from "@/lib/definitions/events/event";
import type { Study } from "@/lib/definitions/study/schema/study";
import { readEvents } from "@/lib/participant/log/server/read-events";
import { periodOf } from "@/lib/participant/protocol/stages";

/** In milliseconds, for a period that is not running: its length and any extra time, less the time spent on its tasks. */
export async function periodTimeLeft(
  tx: Transaction,
  study: Study,
  { participantId, period }: { participantId: string; period: number },
): Promise<number> {
  let left = periodOf(study, period).minutes * 60_000;
  const begun = await tx.attempt.findMany({
    where: { participantId, period, openedAt: { not: null } },
    select: { id: true },
  });
  if (begun.length === 0) return left;

  const type = { in: ["attempt_opened", "attempt_closed", "time_granted"] };
  for (const event of await readEvents(tx, { participantId, stream: SERVER_STREAM, type })) {
    if (event.type === "time_granted" && event.period === period) left += event.minutes * 60_000;
    else if (begun.some(({ id }) => id === event.attempt))
      left += event.type === "attempt_opened" ? event.time : -event.time;
  }
  return left;
}
