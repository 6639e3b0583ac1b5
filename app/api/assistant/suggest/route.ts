import { suggestRequestSchema } from "@/lib/participant/assistant/requests";
import { makeBatch } from "@/lib/participant/assistant/server/make-batch";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";

export const POST = participantRoute(async ({ services, participant, request, body }) =>
  makeBatch(services, { participant, request: await body(suggestRequestSchema), signal: request.signal }),
);
