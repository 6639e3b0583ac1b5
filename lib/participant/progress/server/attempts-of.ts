import type { Attempt, Transaction } from "@/lib/base/db/database";

/** A participant's whole plan, in order. */
export function attemptsOf(tx: Transaction, participantId: string): Promise<Attempt[]> {
  return tx.attempt.findMany({ where: { participantId }, orderBy: [{ period: "asc" }, { position: "asc" }] });
}

/** Someone who was reinstated goes back to the task that they left. */
export function nextAttemptIn(attempts: Attempt[], period: number | null): Attempt | undefined {
  return attempts.find(
    (attempt) => attempt.period === period && ["abandoned", "not_reached"].includes(attempt.status),
  );
}
