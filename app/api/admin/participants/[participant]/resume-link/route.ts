import { consoleRoute } from "@/lib/base/http/routes";
import { revealResumeLink } from "@/lib/research/console/participants/server/manage-participant";

export const POST = consoleRoute<{ participant: string }>(({ services, params }) =>
  revealResumeLink(services, params.participant),
);
