import { consoleRoute } from "@/lib/base/http/routes";
import { runHeavyJob } from "@/lib/research/heavy-work/server/run-heavy-job";

export const GET = consoleRoute(({ services, request }) =>
  runHeavyJob(services, "backup", {}, request.signal),
);
