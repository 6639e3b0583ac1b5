import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import type { CloseAttemptRequest } from "@/lib/participant/protocol/requests";
import { act } from "./act";
import { openWork } from "./open-work";
import { submittedCode } from "./read-submissions";
import { closeAttempt, leaveAttempt } from "./transitions";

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
    const { attempt, submissions } = await openWork(change, request.code);
    if (submissions?.isFinal && submissions.last) {
      const code = await submittedCode(tx, attempt.id, submissions.last.number);
      await closeAttempt(change, { status: "submitted", code });
    } else if (request.action === "skip") {
      const { skipAfterMinutes } = study.tasks;
      if (time + CLOCK_SLACK_MS < Number(attempt.openedAt) + skipAfterMinutes * 60_000)
        throw new AppError("forbidden", `A task can be skipped after ${skipAfterMinutes} minutes.`);
      await closeAttempt(change, { status: "skipped", code: request.code });
    } else {
      if (submissions?.mayFinish === false) throw new AppError("forbidden", "This task is not finished yet.");
      await closeAttempt(change, { status: "submitted", code: request.code });
    }
    await leaveAttempt(change);
  });
}
