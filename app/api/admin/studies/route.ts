import { z } from "zod";
import { saveEdit } from "@/lib/console/server/save-edit";
import { consoleRoute } from "@/lib/http/routes";
import { listStudies } from "@/lib/study/server/list-studies";
import { reviewEdit } from "@/lib/study/server/review-edit";
import { saveVersionSchema } from "@/lib/study/server/save-version";

export const GET = consoleRoute(async ({ services }) => ({ studies: await listStudies(services) }));

const requestSchema = saveVersionSchema.extend({
  dryRun: z.boolean().default(false).describe("Saves nothing, and gives the edit's problems and warnings."),
});

export const POST = consoleRoute(async ({ services, body }) => {
  const { dryRun, ...input } = await body(requestSchema);
  return dryRun ? reviewEdit(services, input) : saveEdit(services, input);
});
