import { consoleRoute } from "@/lib/base/http/routes";
import { runHeavyJob } from "@/lib/research/heavy-work/server/run-heavy-job";

export const GET = consoleRoute<{ study: string }>(({ services, params, request }) =>
  runHeavyJob(services, "planning", { studyId: params.study, want: "preregistration" }, request.signal),
);
