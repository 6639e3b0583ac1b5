import { reinstateParticipant } from "@/lib/console/server/manage-participant";
import { consoleRoute } from "@/lib/http/routes";

export const POST = consoleRoute<{ participant: string }>(({ services, params }) =>
  reinstateParticipant(services, params.participant),
);
