import { consoleRoute } from "@/lib/base/http/routes";
import { scoringRequestSchema } from "@/lib/research/console/progress-scores/progress-scores";
import { queueScoring, readScoring } from "@/lib/research/console/progress-scores/server/progress-queue";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  readScoring(services, params.study),
);

export const POST = consoleRoute<{ study: string }>(async ({ services, params, body }) =>
  queueScoring(services, params.study, await body(scoringRequestSchema)),
);
