import { viewRetirements } from "@/lib/console/server/check-models";
import { consoleRoute } from "@/lib/http/routes";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  viewRetirements(services, params.study),
);
