import { readQuery } from "@/lib/base/http/read-query";
import { consoleRoute } from "@/lib/base/http/routes";
import { exportQuerySchema } from "@/lib/research/export/request";
import { runHeavyJob } from "@/lib/research/heavy-work/server/run-heavy-job";

export const GET = consoleRoute<{ study: string }>(({ services, params, request }) =>
  runHeavyJob(
    services,
    "export",
    { studyId: params.study, ...readQuery(request, exportQuerySchema) },
    request.signal,
  ),
);
