import { submitForFeedback } from "@/lib/participant/grading/server/submit-for-feedback";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";
import { viewSession } from "@/lib/participant/progress/server/view-session";
import { submissionSchema } from "@/lib/participant/protocol/requests";

export const POST = participantRoute(async ({ services, participant, body }) =>
  viewSession(services, await submitForFeedback(services, participant, await body(submissionSchema))),
);
