import { AppError } from "@/lib/base/shared/errors";
import { clearParticipantCookie } from "@/lib/participant/progress/server/participant-auth";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";
import { viewSession } from "@/lib/participant/progress/server/view-session";

export const GET = participantRoute(({ services, participant }) => viewSession(services, participant));

/** Lets a researcher pilot again in the same browser. */
export const DELETE = participantRoute(({ request, participant }) => {
  if (participant.mode === "live") throw new AppError("forbidden", "Each person can take part once.");
  return Response.json({}, { headers: clearParticipantCookie(request, participant) });
});
