import { consoleRoute } from "@/lib/base/http/routes";
import { makeBackup } from "@/lib/research/backup/server/make-backup";

export const GET = consoleRoute(({ services, request }) => makeBackup(services, request.signal));
