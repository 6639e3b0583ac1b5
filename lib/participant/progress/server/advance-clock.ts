import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { findParticipant } from "./find-participant";
import { participantNow } from "./participant-now";
import { settleDeadline } from "./settle-deadline";

const MAX_OFFSET_MS = 14 * 24 * 3_600_000;

export async function advanceClock(
  services: Services,
  { participantId, advanceMs }: { participantId: string; advanceMs: number },
): Promise<{ serverTime: number }> {
  const { mode, clockOffsetMs } = await findParticipant(services, participantId);
  if (mode === "live") throw new AppError("forbidden", "A live participant's clock cannot be advanced.");
  if (clockOffsetMs + advanceMs > MAX_OFFSET_MS)
    throw new AppError("invalid", "A clock can run 14 days ahead at most.");
  const participant = await services.db.participant.update({
    where: { id: participantId },
    data: { clockOffsetMs: { increment: advanceMs } },
  });
  await settleDeadline(services, participant);
  return { serverTime: participantNow(services, participant) };
}
