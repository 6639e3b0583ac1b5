import { readQuery } from "@/lib/base/http/read-query";
import { consoleRoute } from "@/lib/base/http/routes";
import { reportQuerySchema, reportResponse } from "@/lib/research/analysis/server/report-response";

export const GET = consoleRoute<{ study: string }>(({ services, params, request }) =>
  reportResponse(services, { studyId: params.study, ...readQuery(request, reportQuerySchema) }),
);
