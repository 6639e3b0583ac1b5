import { consoleRoute } from "@/lib/base/http/routes";
import { deleteStudy } from "@/lib/research/console/studies/server/delete-study";
import { readStudyDetail } from "@/lib/research/console/studies/server/read-study-detail";

export const GET = consoleRoute<{ study: string }>(({ services, params }) =>
  readStudyDetail(services, params.study),
);

export const DELETE = consoleRoute<{ study: string }>(({ services, params }) =>
  deleteStudy(services, params.study),
);
