import type { Transaction } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";

export interface ResearcherAction {
  time: number;
  action: string;
  studyId?: string;
  /** Erasing the participant erases the entry. */
  participantId?: string;
  detail?: Record<string, unknown>;
}

/** Call it in the transaction that does the thing. */
export async function audit(
  tx: Transaction,
  { time, detail = {}, ...entry }: ResearcherAction,
): Promise<void> {
  await tx.auditEntry.create({ data: { ...entry, time: new Date(time), detailJson: toJson(detail) } });
}
