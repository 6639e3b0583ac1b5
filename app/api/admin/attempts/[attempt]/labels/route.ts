import { consoleRoute } from "@/lib/base/http/routes";
import { newLabelSchema } from "@/lib/research/replay/recording";
import { addLabel, listLabels } from "@/lib/research/replay/server/labels";

export const GET = consoleRoute<{ attempt: string }>(({ services, params }) =>
  listLabels(services, params.attempt),
);

export const POST = consoleRoute<{ attempt: string }>(async ({ services, params, body }) =>
  addLabel(services, params.attempt, await body(newLabelSchema)),
);
