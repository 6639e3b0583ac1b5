import type { Transaction } from "@/lib/base/db/database";

/**
 * Withdraws the progress scores of attempts whose grade or log has changed, and queues them again. Scoring that is
 * under way loses its lease. Attempts that nobody has asked to score stay as they are.
 */
export async function rescoreProgress(db: Transaction, attemptIds: string[], now: number): Promise<void> {
  await db.progress.updateMany({
    where: { attemptId: { in: attemptIds } },
    data: { status: "queued", tries: 0, lease: null, dueAt: new Date(now), checkpointsJson: null },
  });
}
