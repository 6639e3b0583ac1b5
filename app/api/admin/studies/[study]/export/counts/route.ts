import { consoleRoute } from "@/lib/base/http/routes";
import { countByMode } from "@/lib/research/export/server/read-participants";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  countByMode(services, params.study),
);
