import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { type Paged, pageWindow } from "@/lib/base/shared/paging";
import { findStudy } from "../../shared/server/find-study";
import type { LogEntry } from "../log";

/** Newest first. Backups belong to no study, but those made since this one began hold its data. */
export async function readLog({ db }: Services, studyId: string, page: number): Promise<Paged<LogEntry>> {
  const { createdAt } = await findStudy(db, studyId);
  const where = { OR: [{ studyId }, { studyId: null, time: { gte: createdAt } }] };
  const entries = await db.auditEntry.findMany({ where, orderBy: { id: "desc" }, ...pageWindow(page) });
  return {
    rows: entries.map(({ id, time, action, participantId, detailJson }) => ({
      id,
      time: Number(time),
      action,
      participant: participantId,
      detail: fromJson<LogEntry["detail"]>(detailJson),
    })),
    total: await db.auditEntry.count({ where }),
  };
}
