import type { Attempt, Participant } from "@/lib/base/db/database";
import type { Study } from "@/lib/definitions/study/schema/study";
import { stageAfter } from "@/lib/participant/protocol/stages";

/** The attempt that was open when a period's time ran out, as long as the participant has not moved on since. */
export function justTimedOut(
  study: Study,
  { mode, stage }: Participant,
  attempts: Attempt[],
): Attempt | null {
  const latestPeriod = Math.max(...attempts.flatMap(({ period, openedAt }) => (openedAt ? period : [])));
  const last = attempts.find(({ period, status }) => period === latestPeriod && status === "timed_out");
  return last && stageAfter(study, mode, `period:${last.period}`) === stage ? last : null;
}
