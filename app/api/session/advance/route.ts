import { advanceStage } from "@/lib/participant/progress/server/advance-stage";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";
import { viewSession } from "@/lib/participant/progress/server/view-session";
import { advanceSchema } from "@/lib/participant/protocol/requests";

export const POST = participantRoute(async ({ services, participant, body }) =>
  viewSession(services, await advanceStage(services, participant, await body(advanceSchema))),
);
