import { consoleRoute } from "@/lib/base/http/routes";
import { viewRetirements } from "@/lib/research/console/going-live/server/check-models";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  viewRetirements(services, params.study),
);
