import { consoleRoute } from "@/lib/base/http/routes";
import { revokeInvitations } from "@/lib/research/console/recruit/server/invitations";

export const DELETE = consoleRoute<{ study: string; token: string }>(({ services, params }) =>
  revokeInvitations(services, params.study, params.token),
);
