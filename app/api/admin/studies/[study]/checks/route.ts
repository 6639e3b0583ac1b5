import { consoleRoute } from "@/lib/base/http/routes";
import { checkStudy } from "@/lib/research/console/going-live/server/check-study";

export const POST = consoleRoute<{ study: string }>(({ services, params }) =>
  checkStudy(services, params.study),
);
