import { consoleRoute } from "@/lib/base/http/routes";
import { reinstateParticipant } from "@/lib/research/console/participants/server/manage-participant";

export const POST = consoleRoute<{ participant: string }>(({ services, params }) =>
  reinstateParticipant(services, params.participant),
);
