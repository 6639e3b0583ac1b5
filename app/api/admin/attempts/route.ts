import { readQuery } from "@/lib/base/http/read-query";
import { consoleRoute } from "@/lib/base/http/routes";
import { attemptQuerySchema } from "@/lib/research/replay/recording";
import { listAttempts } from "@/lib/research/replay/server/list-attempts";

export const GET = consoleRoute(({ services, request }) =>
  listAttempts(services, readQuery(request, attemptQuerySchema)),
);
