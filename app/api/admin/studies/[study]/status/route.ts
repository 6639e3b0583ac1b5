import { consoleRoute } from "@/lib/base/http/routes";
import { changeStatus } from "@/lib/research/console/going-live/server/change-status";
import { statusChangeSchema } from "@/lib/research/console/shared/lifecycle";

export const PUT = consoleRoute<{ study: string }>(async ({ services, params, body }) =>
  changeStatus(services, params.study, await body(statusChangeSchema)),
);
