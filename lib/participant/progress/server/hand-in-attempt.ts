import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import type { CloseAttemptRequest } from "@/lib/participant/protocol/requests";
import { act } from "./act";
import { closeAttempt, openNextAttempt } from "./transitions";

/** A page's clock may run this far ahead of ours when it shows Skip. */
const CLOCK_SLACK_MS = 2000;

export function handInAttempt(
  services: Services,
  known: Participant,
  request: CloseAttemptRequest,
): Promise<Participant> {
  return act(services, known, request.stream, async (change) => {
    const { tx, study, participant, time } = change;
    if (participant.attemptId !== request.attempt) return;
    if (request.action === "skip") {
      const { openedAt } = await tx.attempt.findUniqueOrThrow({ where: { id: request.attempt } });
      if (time + CLOCK_SLACK_MS < Number(openedAt) + study.tasks.skipAfterMinutes * 60_000) {
        throw new AppError(
          "forbidden",
          `A task can be skipped after ${study.tasks.skipAfterMinutes} minutes.`,
        );
      }
    }
    await closeAttempt(change, {
      status: request.action === "skip" ? "skipped" : "submitted",
      code: request.code,
    });
    await openNextAttempt(change);
  });
}
