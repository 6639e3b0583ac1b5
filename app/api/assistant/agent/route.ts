import { agentRequestSchema } from "@/lib/participant/assistant/requests";
import { takeAgentStep } from "@/lib/participant/assistant/server/take-agent-step";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";

export const POST = participantRoute(async ({ services, participant, request, body }) =>
  takeAgentStep(services, { participant, request: await body(agentRequestSchema), signal: request.signal }),
);
