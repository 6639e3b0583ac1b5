import { consoleRoute } from "@/lib/base/http/routes";
import { defaultModelOf } from "@/lib/research/console/versions/server/default-model";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  defaultModelOf(services.db, services.env, params.study),
);
