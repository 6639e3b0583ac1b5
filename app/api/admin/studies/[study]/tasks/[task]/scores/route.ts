import { consoleRoute } from "@/lib/base/http/routes";
import { readTaskScores } from "@/lib/research/console/tasks/server/read-task-scores";

export const GET = consoleRoute<{ study: string; task: string }>(({ services, params }) =>
  readTaskScores(services, params),
);
