import { z } from "zod";
import { consoleRoute } from "@/lib/base/http/routes";
import { streamTaskImport } from "@/lib/research/console/tasks/server/stream-task-import";

const sourceSchema = z.object({ file: z.string().max(255), text: z.string() });

export const POST = consoleRoute(async ({ services, body }) =>
  streamTaskImport(services, await body(sourceSchema)),
);
