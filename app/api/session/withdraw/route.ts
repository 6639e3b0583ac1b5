import { endParticipation } from "@/lib/participant/progress/server/end-participation";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";
import { viewSession } from "@/lib/participant/progress/server/view-session";

export const POST = participantRoute(async ({ services, participant }) =>
  viewSession(services, await endParticipation(services, participant, "withdrawn")),
);
