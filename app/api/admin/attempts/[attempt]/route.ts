import { consoleRoute } from "@/lib/base/http/routes";
import { readRecording } from "@/lib/research/replay/server/read-recording";

export const GET = consoleRoute<{ attempt: string }>(({ services, params }) =>
  readRecording(services, params.attempt),
);
