import { consoleRoute } from "@/lib/base/http/routes";
import { type VersionParams, versionArchive } from "@/lib/research/console/versions/server/versions";

export const GET = consoleRoute<VersionParams>(({ services, params }) => versionArchive(services, params));
