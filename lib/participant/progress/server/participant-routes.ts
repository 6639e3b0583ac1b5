import type { Participant } from "@/lib/base/db/database";
import {
  type Handler,
  isSmallBody,
  type NoParams,
  type Route,
  type RouteContext,
  route,
} from "@/lib/base/http/routes";
import { LIMITS } from "@/lib/base/shared/limits";
import { type Credentials, credentialsOf, requireParticipant } from "./participant-auth";
import { settleDeadline } from "./settle-deadline";

export function participantRoute<Params = NoParams>(
  handler: Handler<RouteContext<Params> & { participant: Participant }>,
): Route<Params> {
  return route(LIMITS.bodyBytes, async (context) => {
    const participant = await requireParticipant(context.services, context.request.headers);
    return handler({ ...context, participant: await settleDeadline(context.services, participant) });
  });
}

/** For a handler that checks the credentials in its own statement, to save a busy route a query. */
export function credentialsRoute(
  handler: Handler<RouteContext<NoParams> & { credentials: Credentials }>,
): Route<NoParams> {
  return route(LIMITS.bodyBytes, async (context) => {
    const { headers } = context.request;
    const credentials = credentialsOf(headers);
    // A stranger gets no more of a body read here than on a public route.
    if (!isSmallBody(headers.get("content-length"))) await requireParticipant(context.services, headers);
    return handler({ ...context, credentials });
  });
}
