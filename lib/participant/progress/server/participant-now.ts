import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";

export function participantNow(services: Services, participant: Pick<Participant, "clockOffsetMs">): number {
  return services.now() + participant.clockOffsetMs;
}
