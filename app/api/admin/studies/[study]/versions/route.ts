import { consoleRoute } from "@/lib/base/http/routes";
import { listVersions } from "@/lib/research/console/versions/server/versions";

export const GET = consoleRoute<{ study: string }>(async ({ services, params }) => ({
  versions: await listVersions(services, params.study),
}));
