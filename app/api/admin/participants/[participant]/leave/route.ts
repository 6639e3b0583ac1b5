import { consoleRoute } from "@/lib/base/http/routes";
import { dropBot } from "@/lib/research/simulate/server/drop-bot";

export const POST = consoleRoute<{ participant: string }>(({ services, params }) =>
  dropBot(services, params.participant),
);
