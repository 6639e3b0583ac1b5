import { consoleRoute } from "@/lib/base/http/routes";
import { grantTime } from "@/lib/participant/progress/server/grant-time";
import { extraTimeSchema } from "@/lib/research/console/participants/participants";

export const POST = consoleRoute<{ participant: string }>(async ({ services, params, body }) => {
  await grantTime(services, { participantId: params.participant, ...(await body(extraTimeSchema)) });
});
