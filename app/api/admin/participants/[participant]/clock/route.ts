import { z } from "zod";
import { consoleRoute } from "@/lib/base/http/routes";
import { advanceClock } from "@/lib/participant/progress/server/advance-clock";

export const POST = consoleRoute<{ participant: string }>(async ({ services, params, body }) => {
  const { advanceMs } = await body(z.object({ advanceMs: z.int().nonnegative() }));
  return advanceClock(services, { participantId: params.participant, advanceMs });
});
