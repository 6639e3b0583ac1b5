import type { Attempt, Participant, Transaction } from "@/lib/base/db/database";
import { AppError } from "@/lib/base/shared/errors";

export async function findOpenedAttempt(
  db: Transaction,
  id: string,
): Promise<Attempt & { openedAt: Date; participant: Participant }> {
  const attempt = await db.attempt.findUnique({ where: { id }, include: { participant: true } });
  if (!attempt)
    throw new AppError("not_found", "There is no such attempt. Its participant may have been erased.");
  if (!attempt.openedAt) {
    throw new AppError(
      "conflict",
      "The participant has not reached this task, so there is nothing to replay.",
    );
  }
  return { ...attempt, openedAt: attempt.openedAt };
}
