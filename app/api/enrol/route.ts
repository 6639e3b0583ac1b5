import { requireResearcher } from "@/lib/http/console-auth";
import { clientAddress } from "@/lib/http/origin";
import { participantByToken, participantCookie, tokenForStudy } from "@/lib/http/participant-auth";
import { countThisMinute, tooManyRequests } from "@/lib/http/rate-limit";
import { publicRoute } from "@/lib/http/routes";
import { LIMITS } from "@/lib/limits";
import { enrolSchema } from "@/lib/study/requests";
import { enrolParticipant } from "@/lib/study/server/enrol-participant";
import { loadVersion } from "@/lib/study/server/load-version";
import { matchVisitor } from "@/lib/study/server/view-entry";
import { viewSession } from "@/lib/study/server/view-session";

export const POST = publicRoute(async ({ request, services, body }) => {
  const { headers } = request;
  const enrolment = await body(enrolSchema);
  if (enrolment.bot) await requireResearcher(services, headers);
  else if (
    (await countThisMinute(services, `enrol/${clientAddress(headers)}`)) > LIMITS.enrolmentsPerAddressMinute
  ) {
    throw tooManyRequests("people have joined from this network");
  }

  // A consent page left open in a second tab must not start the same person again.
  const known = enrolment.bot
    ? null
    : await participantByToken(services, tokenForStudy(headers, enrolment.study, false));
  const { study } = await loadVersion(services, enrolment.study);
  const participant =
    known && (await matchVisitor(services, study, enrolment.parameters, known)) === "same"
      ? known
      : await enrolParticipant(services, enrolment);
  return Response.json(await viewSession(services, participant), {
    headers: participantCookie(request, participant),
  });
});
