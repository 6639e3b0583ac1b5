import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { endParticipation } from "@/lib/participant/progress/server/end-participation";
import { findParticipant } from "@/lib/participant/progress/server/find-participant";

/** Drop-outs are found by real time without activity, which a simulation does not wait for. */
export async function dropBot(services: Services, id: string): Promise<void> {
  const participant = await findParticipant(services, id);
  if (participant.mode !== "bot") throw new AppError("forbidden", "Only a bot can be made to drop out.");
  await endParticipation(services, participant, "dropped_out");
}
