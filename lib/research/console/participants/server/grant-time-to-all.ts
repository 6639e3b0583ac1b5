import type { Services } from "@/lib/base/services/services";
import { isAppError } from "@/lib/base/shared/errors";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import { grantTime } from "@/lib/participant/progress/server/grant-time";
import { findStudy } from "../../shared/server/find-study";

/** Further back, a period that ran out is more likely to have ended well than to have met the outage. */
const RAN_OUT_LATELY_MS = 30 * 60_000;

/**
 * After an outage: extra time for everyone in a period. With `reopen`, also for those whose period ran out
 * in the last half hour and who have not moved on.
 */
export async function grantTimeToAll(
  services: Services,
  studyId: string,
  { mode, minutes, reopen }: { mode: Mode; minutes: number; reopen: boolean },
): Promise<{ granted: number }> {
  await findStudy(services.db, studyId);
  const closedAt = { gte: new Date(services.now() - RAN_OUT_LATELY_MS) };
  const ranOut = reopen ? [{ attempts: { some: { status: "timed_out" as const, closedAt } } }] : [];
  const found = await services.db.participant.findMany({
    where: { studyId, mode, status: "active", OR: [{ deadline: { not: null } }, ...ranOut] },
    select: { id: true },
  });
  let granted = 0;
  for (const { id } of found) {
    try {
      await grantTime(services, { participantId: id, minutes });
      granted++;
    } catch (error) {
      // They have moved on, or been erased.
      if (!isAppError(error, "conflict") && !isAppError(error, "not_found")) throw error;
    }
  }
  return { granted };
}
