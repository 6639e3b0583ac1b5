import { consoleRoute } from "@/lib/base/http/routes";
import { restoreBackup } from "@/lib/research/backup/server/restore-backup";

export const POST = consoleRoute(({ services, request }) =>
  restoreBackup(services, {
    upload: request,
    replace: new URL(request.url).searchParams.get("replace") === "true",
  }),
);
