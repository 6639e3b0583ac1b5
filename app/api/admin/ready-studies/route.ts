import { consoleRoute } from "@/lib/base/http/routes";
import { listReadyStudies } from "@/lib/research/console/studies/server/list-ready-studies";

export const GET = consoleRoute(async () => ({ studies: await listReadyStudies() }));
