import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { changeParticipant } from "./change-participant";
import { participantNow } from "./participant-now";
import { closePeriodIfDue } from "./transitions";

/** The participant as they stand once a period whose time is up has been closed. */
export async function settleDeadline(services: Services, participant: Participant): Promise<Participant> {
  const due =
    participant.deadline !== null && participant.deadline.getTime() <= participantNow(services, participant);
  return due ? changeParticipant(services, participant, closePeriodIfDue) : participant;
}
