import { z } from "zod";
import { readQuery } from "@/lib/base/http/read-query";
import { consoleRoute } from "@/lib/base/http/routes";
import { MODES } from "@/lib/definitions/study/vocabulary";
import { participantQuerySchema } from "@/lib/research/console/participants/participants";
import { eraseTrialRuns } from "@/lib/research/console/participants/server/erase-participants";
import { listParticipants } from "@/lib/research/console/participants/server/list-participants";

const trialRunsSchema = z.object({ mode: z.enum(MODES).exclude(["live"]) });

export const GET = consoleRoute<{ study: string }>(({ request, services, params }) =>
  listParticipants(services, params.study, readQuery(request, participantQuerySchema)),
);

export const DELETE = consoleRoute<{ study: string }>(({ request, services, params }) =>
  eraseTrialRuns(services, params.study, readQuery(request, trialRunsSchema).mode),
);
