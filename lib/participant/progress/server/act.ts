import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { type Change, changeParticipant } from "./change-participant";
import { endIfWindowMissed } from "./later-sessions";
import { closePeriodIfDue } from "./transitions";

/** A step that the participant takes, from their newest page. Once their part has ended it does nothing. */
export function act(
  services: Services,
  known: Participant,
  stream: number,
  work: (change: Change) => Promise<void>,
): Promise<Participant> {
  return changeParticipant(services, known, async (change) => {
    const { participant } = change;
    if (stream !== participant.stream)
      throw new AppError("conflict", "The study has been opened in another window.");
    await closePeriodIfDue(change);
    await endIfWindowMissed(change);
    participant.lastActiveAt = new Date(services.now());
    if (participant.status === "active") await work(change);
  });
}
