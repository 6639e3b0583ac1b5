import { openStream } from "@/lib/participant/progress/server/open-stream";
import { participantRoute } from "@/lib/participant/progress/server/participant-routes";

export const POST = participantRoute(({ services, participant }) => openStream(services, participant));
