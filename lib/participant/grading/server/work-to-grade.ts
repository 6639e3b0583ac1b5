import type { Attempt, Grade } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { type Code, FILE_EVENTS } from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import type { LoadedVersion } from "@/lib/definitions/study/server/load-version";
import { toLoggedEvent } from "@/lib/participant/log/server/read-events";
import { startOf } from "@/lib/participant/progress/server/carried-code";
import { submissionsOf } from "@/lib/participant/progress/server/open-work";
import { submittedCode } from "@/lib/participant/progress/server/read-submissions";
import { graceEnd } from "./grace-end";
import type { Work } from "./score-unsubmitted";

interface Subject {
  attempt: Attempt;
  reason: Grade["reason"];
  /** The participant's own version. */
  pinned: LoadedVersion;
}

/** The work that counts for a closed attempt. A submission is scored as it is, so it comes with no history. */
export async function workToGrade(services: Services, { attempt, reason, pinned }: Subject): Promise<Work> {
  const sent = fromJson<Code>(attempt.codeJson);
  const starter = startOf(pinned, attempt);
  const { graceMinutes } = pinned.study.tasks;
  const closedAt = Number(attempt.closedAt);
  if (attempt.status === "submitted" && sent !== null) return { stood: sent, events: [], until: closedAt };

  // The editor is locked from such a submission on, but the attempt may have run out of time before it was closed.
  const submissions = await submissionsOf(services.db, pinned, attempt);
  if (
    submissions?.last &&
    (submissions.isFinal || (submissions.last.pending && submissions.triesLeft === 0))
  ) {
    const stood = await submittedCode(services.db, attempt.id, submissions.last.number);
    return { stood, events: [], until: closedAt };
  }

  const rows = await services.db.event.findMany({
    where: {
      participantId: attempt.participantId,
      attemptId: attempt.id,
      type: { in: [...FILE_EVENTS, "run_started"] },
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
