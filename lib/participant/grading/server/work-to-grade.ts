import type { Attempt, Grade } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { toLoggedEvent } from "@/lib/participant/log/server/read-events";
import { graceEnd } from "./grace-end";
import type { Work } from "./score-unsubmitted";

interface Subject {
  attempt: Attempt;
  reason: Grade["reason"];
  starter: string;
  graceMinutes: number;
}

/** The work that counts for a closed attempt. A submission is scored as it is, so it comes with no history. */
export async function workToGrade(
  services: Services,
  { attempt, reason, starter, graceMinutes }: Subject,
): Promise<Work> {
  const sent = fromJson<string>(attempt.codeJson);
  const closedAt = Number(attempt.closedAt);
  if (attempt.status === "submitted" && sent !== null) return { stood: sent, events: [], until: closedAt };

  const rows = await services.db.event.findMany({
    where: {
      participantId: attempt.participantId,
      attemptId: attempt.id,
      type: { in: ["snapshot", "edits", "run_started"] },
    },
  });
  const acceptedUntil = reason === "closed" ? 0 : await graceEnd(services, attempt, graceMinutes);
  const events = rows.flatMap((row) => {
    // What arrived before the attempt closed was made in time, whatever the page's clock said. That includes
    // events that were late for a deadline which extra time then moved.
    if (!row.late || Number(row.receivedAt) < closedAt) return { ...toLoggedEvent(row), time: 0 };
    return Number(row.receivedAt) <= acceptedUntil ? toLoggedEvent(row) : [];
  });
  return { stood: sent ?? rebuildCode(events, closedAt).code ?? starter, events, until: closedAt };
}
