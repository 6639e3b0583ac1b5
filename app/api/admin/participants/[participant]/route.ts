import { consoleRoute } from "@/lib/base/http/routes";
import { eraseParticipant } from "@/lib/research/console/participants/server/erase-participants";
import { describeParticipant } from "@/lib/research/console/participants/server/list-participants";

export const GET = consoleRoute<{ participant: string }>(({ services, params }) =>
  describeParticipant(services, params.participant),
);

export const DELETE = consoleRoute<{ participant: string }>(({ services, params }) =>
  eraseParticipant(services, params.participant),
);
