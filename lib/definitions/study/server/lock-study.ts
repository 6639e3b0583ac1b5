import type { Transaction } from "@/lib/base/db/database";

/** Makes saves, enrolments and assignments of one study take turns, across instances, until the transaction ends. */
export async function lockStudy(tx: Transaction, studyId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${studyId}))`;
}
