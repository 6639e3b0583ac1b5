import { openAttemptOf } from "@/lib/participant/progress/server/open-attempt-of";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";
import { givenFiles } from "@/lib/participant/protocol/given-files";

export const GET = participantRoute<{ attempt: string }>(async ({ services, participant, params }) =>
  givenFiles((await openAttemptOf(services, participant, params.attempt)).task),
);
