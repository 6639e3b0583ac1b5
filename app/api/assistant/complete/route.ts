import { completeRequestSchema } from "@/lib/participant/assistant/requests";
import { makeCompletion } from "@/lib/participant/assistant/server/make-completion";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";

export const POST = participantRoute(async ({ services, participant, request, body }) =>
  makeCompletion(services, {
    participant,
    request: await body(completeRequestSchema),
    signal: request.signal,
  }),
);
