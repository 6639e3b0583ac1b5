import { z } from "zod";
import { publicRoute } from "@/lib/base/http/routes";
import { AppError } from "@/lib/base/shared/errors";
import { participantByToken, participantCookie } from "@/lib/participant/progress/server/participant-auth";

export const POST = publicRoute(async ({ request, services, body }) => {
  const { token } = await body(z.object({ token: z.string().max(200) }));
  const participant = await participantByToken(services, token);
  if (!participant)
    throw new AppError("unauthenticated", "This link is not valid. Check that you copied all of it.");
  return Response.json({ participant: participant.id }, { headers: participantCookie(request, participant) });
});
