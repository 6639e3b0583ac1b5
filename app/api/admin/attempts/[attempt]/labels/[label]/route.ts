import { consoleRoute } from "@/lib/base/http/routes";
import { removeLabel } from "@/lib/research/replay/server/labels";

export const DELETE = consoleRoute<{ attempt: string; label: string }>(({ services, params }) =>
  removeLabel(services, params.attempt, params.label),
);
