import { SERVER_STREAM } from "@/lib/definitions/events/event";
import type { ParticipantRecord } from "./read-participants";

/**
 * Derives from one participant so that their events cannot fail the whole export. If it throws, it runs again
 * without the events from their browser, and their faults say so. Scores and answers do not come from those.
 */
export function deriveSafely<Result>(
  participant: ParticipantRecord,
  derive: (participant: ParticipantRecord) => Result,
): Result {
  try {
    return derive(participant);
  } catch {
    const events = participant.events.filter(({ stream }) => stream === SERVER_STREAM);
    const leftOut = participant.events.length - events.length;
    const faults = participant.faults.concat({ kind: "unusable", attempt: null, events: leftOut });
    return derive({ ...participant, events, faults });
  }
}
