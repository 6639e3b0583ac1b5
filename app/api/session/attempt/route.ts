import { handInAttempt } from "@/lib/participant/progress/server/hand-in-attempt";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";
import { viewSession } from "@/lib/participant/progress/server/view-session";
import { closeAttemptSchema } from "@/lib/participant/protocol/requests";

export const POST = participantRoute(async ({ services, participant, body }) =>
  viewSession(services, await handInAttempt(services, participant, await body(closeAttemptSchema))),
);
