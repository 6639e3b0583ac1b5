import { chatRequestSchema } from "@/lib/participant/assistant/requests";
import { streamChat } from "@/lib/participant/assistant/server/stream-chat";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";

export const POST = participantRoute(async ({ services, participant, request, body }) =>
  streamChat(services, { participant, request: await body(chatRequestSchema), signal: request.signal }),
);
