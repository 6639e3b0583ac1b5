import { consoleRoute } from "@/lib/base/http/routes";
import { regrade } from "@/lib/participant/grading/server/regrade";

export const POST = consoleRoute<{ study: string; task: string }>(({ services, params }) =>
  regrade(services, { studyId: params.study, task: params.task }),
);
