import { consoleRoute } from "@/lib/base/http/routes";
import { exclusionSchema } from "@/lib/research/console/participants/participants";
import { setExclusion } from "@/lib/research/console/participants/server/manage-participant";

export const PUT = consoleRoute<{ participant: string }>(async ({ services, params, body }) =>
  setExclusion(services, params.participant, (await body(exclusionSchema)).reason),
);

export const DELETE = consoleRoute<{ participant: string }>(({ services, params }) =>
  setExclusion(services, params.participant, null),
);
