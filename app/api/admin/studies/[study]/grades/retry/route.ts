import { consoleRoute } from "@/lib/base/http/routes";
import { retryFailedGrades } from "@/lib/research/console/overview/server/grading-queue";

export const POST = consoleRoute<{ study: string }>(({ services, params }) =>
  retryFailedGrades(services, params.study),
);
