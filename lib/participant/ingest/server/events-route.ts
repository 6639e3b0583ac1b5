import { credentialsRoute } from "@/lib/participant/progress/server/participant-routes";
import { eventBatchSchema } from "@/lib/participant/protocol/event-batch";
import { ingestEvents } from "./ingest-events";

/** POST /api/events. It is here because the request listener calls it too. */
export const eventsRoute = credentialsRoute(async ({ services, credentials, body }) =>
  ingestEvents(services, credentials, await body(eventBatchSchema)),
);
