import { fromJson } from "@/lib/base/db/json";
import { momentsIn, type ScoredCheckpoint } from "@/lib/participant/grading/checkpoints";
import type { MomentInput } from "../derive/moment-rows";
import type { AttemptRecord, ParticipantRecord } from "./read-participants";

/** What an attempt's moments need from outside its own events. */
export function momentInput(
  { attempts, events, version }: ParticipantRecord,
  attempt: AttemptRecord,
): Pick<MomentInput, "windowSeconds" | "interruptedAt" | "checkpoints"> {
  const { randomise } = version.study.conditions[attempt.condition]?.assistant?.suggestions ?? {};
  const earlier = attempts
    .filter(({ period, position }) => randomise && period === attempt.period && position < attempt.position)
    .flatMap(({ id, closedAt }) =>
      momentsIn(
        events.filter((event) => event.attempt === id),
        closedAt?.getTime() ?? null,
      ),
    );
  return {
    windowSeconds: randomise?.windowSeconds,
    interruptedAt: earlier.findLast(({ assigned }) => assigned)?.time ?? null,
    checkpoints: fromJson<ScoredCheckpoint[]>(attempt.progress?.checkpointsJson) ?? [],
  };
}
