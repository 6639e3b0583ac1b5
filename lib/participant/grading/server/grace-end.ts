import type { Attempt } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { SERVER_STREAM } from "@/lib/definitions/events/event";

/**
 * Until when late work on a closed attempt counts, on the participant's clock. The window opens when the server
 * closed the attempt rather than at its deadline, so time while the server was down uses up none of it.
 */
export async function graceEnd({ db }: Services, attempt: Attempt, graceMinutes: number): Promise<number> {
  const closing = await db.event.findFirst({
    where: {
      participantId: attempt.participantId,
      stream: SERVER_STREAM,
      type: "attempt_closed",
      attemptId: attempt.id,
    },
    orderBy: { seq: "desc" },
    select: { receivedAt: true },
  });
  return Number(closing?.receivedAt ?? attempt.closedAt) + graceMinutes * 60_000;
}
