import type { Attempt, Participant } from "@/lib/base/db/database";
import type { Study } from "@/lib/definitions/study/schema/study";
import { periodOf } from "@/lib/participant/protocol/stages";
import { type EventSource, serverEventsOf } from "./server-events";

/**
 * In milliseconds, for the attempt that opens next while no clock is running. Each is the limit and any extra time,
 * less the time spent. `task` is never more than `period`.
 */
export async function timeLeft(
  source: EventSource & { study: Study; participant: Participant },
  next: Pick<Attempt, "id" | "period">,
): Promise<{ period: number; task: number }> {
  const { tx, study, participant } = source;
  const { minutes = 0, taskMinutes = Infinity } = periodOf(study, next.period, participant.mode);
  let [period, task] = [minutes * 60_000, taskMinutes * 60_000];
  const begun = await tx.attempt.findMany({
    where: { participantId: participant.id, period: next.period, openedAt: { not: null } },
    select: { id: true },
  });
  const events =
    begun.length === 0
      ? []
      : await serverEventsOf(source, ["attempt_opened", "attempt_closed", "time_granted"]);
  for (const event of events) {
    const isGrant = event.type === "time_granted";
    if (isGrant ? event.period !== next.period : !begun.some(({ id }) => id === event.attempt)) continue;
    const gain = isGrant
      ? event.minutes * 60_000
      : event.type === "attempt_opened"
        ? event.time
        : -event.time;
    period += gain;
    if (event.attempt === next.id) task += gain;
  }
  return { period, task: Math.min(period, task) };
}
