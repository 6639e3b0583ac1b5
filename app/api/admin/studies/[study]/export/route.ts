import { readQuery } from "@/lib/base/http/read-query";
import { consoleRoute } from "@/lib/base/http/routes";
import { exportQuerySchema } from "@/lib/research/export/request";
import { exportResponse } from "@/lib/research/export/server/export-response";

export const GET = consoleRoute<{ study: string }>(({ services, params, request }) =>
  exportResponse(services, { studyId: params.study, ...readQuery(request, exportQuerySchema) }),
);
