import { consoleRoute } from "@/lib/base/http/routes";
import { readVersionFiles, type VersionParams } from "@/lib/research/console/versions/server/versions";

export const GET = consoleRoute<VersionParams>(({ services, params }) => readVersionFiles(services, params));
