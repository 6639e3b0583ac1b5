import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { changeParticipant } from "./change-participant";
import { closePeriodIfDue, endPart } from "./transitions";

/** Frees the participant's place. Their data stays. */
export function endParticipation(
  services: Services,
  participant: Participant,
  status: "withdrawn" | "dropped_out",
): Promise<Participant> {
  return changeParticipant(services, participant, async (change) => {
    await closePeriodIfDue(change);
    if (change.participant.status === "active") await endPart(change, status);
  });
}
