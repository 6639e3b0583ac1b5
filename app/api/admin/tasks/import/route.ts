import { z } from "zod";
import { consoleRoute } from "@/lib/base/http/routes";
import { runHeavyJob } from "@/lib/research/heavy-work/server/run-heavy-job";

const sourceSchema = z.object({ file: z.string().max(255), text: z.string() });

export const POST = consoleRoute(async ({ services, body, request }) =>
  runHeavyJob(services, "import", await body(sourceSchema), request.signal),
);
