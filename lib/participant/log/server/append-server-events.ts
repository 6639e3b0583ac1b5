import type { Transaction } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import { SERVER_STREAM, type ServerEvent } from "@/lib/definitions/events/event";

/** Call it in the transaction that does what the events say. The time is on the participant's clock. */
export async function appendServerEvents(
  tx: Transaction,
  participantId: string,
  time: number,
  events: (ServerEvent & { attempt?: string | null; time?: number })[],
): Promise<void> {
  const { serverEvents } = await tx.participant.update({
    where: { id: participantId },
    data: { serverEvents: { increment: events.length } },
    select: { serverEvents: true },
  });
  await tx.event.createMany({
    data: events.map(({ type, attempt, time: happened = time, ...data }, index) => ({
      participantId,
      stream: SERVER_STREAM,
      seq: serverEvents - events.length + index,
      type,
      attemptId: attempt,
      time: new Date(happened),
      receivedAt: new Date(time),
      dataJson: toJson(data),
    })),
  });
}
