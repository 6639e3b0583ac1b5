import { consoleRoute } from "@/lib/http/routes";
import { defaultModelOf } from "@/lib/study/server/default-model";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  defaultModelOf(services.db, services.env, params.study),
);
