import { previewRequestSchema } from "@/lib/participant/assistant/requests";
import { makePreview } from "@/lib/participant/assistant/server/make-preview";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";

export const POST = participantRoute(async ({ services, participant, request, body }) =>
  makePreview(services, { participant, request: await body(previewRequestSchema), signal: request.signal }),
);
