import { eventsRoute } from "@/lib/participant/ingest/server/events-route";

export const POST = eventsRoute;
