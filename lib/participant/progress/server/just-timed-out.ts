import type { Attempt } from "@/lib/base/db/database";
import { type EventSource, serverEventsOf } from "./server-events";

/** The attempt whose time ran out, as long as the participant has not moved on since. `attempts` are in order. */
export async function justTimedOut(source: EventSource, attempts: Attempt[]): Promise<Attempt | null> {
  const last = attempts.findLast(({ openedAt }) => openedAt !== null);
  if (last?.status !== "timed_out") return null;
  const events = await serverEventsOf(source, ["attempt_closed", "stage_entered"]);
  const stagesSince = events.length - 1 - events.findLastIndex(({ type }) => type === "attempt_closed");
  return stagesSince === 1 ? last : null;
}
