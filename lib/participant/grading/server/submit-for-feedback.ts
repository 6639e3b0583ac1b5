import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Participant, Prisma } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { MAX_TRIES } from "@/lib/definitions/study/schema/submit";
import { act } from "@/lib/participant/progress/server/act";
import { openWork } from "@/lib/participant/progress/server/open-work";
import type { SubmissionRequest } from "@/lib/participant/protocol/requests";
import { gradeSubmission } from "./grade-submission";

/** After this the answer says that grading goes on, and the page hears of the result with its next delivery. */
const WAIT_MS = 15_000;
const POLL_MS = 200;

/** Stores a submission and grades it at once. A request that is sent again stores nothing more. */
export async function submitForFeedback(
  services: Services,
  known: Participant,
  request: SubmissionRequest,
): Promise<Participant> {
  const { attempt: attemptId, number, code } = request;
  await act(services, known, request.stream, async (change) => {
    if (change.participant.attemptId !== attemptId) return;
    const { submissions } = await openWork(change, code);
    if (!submissions) throw new AppError("forbidden", "This task gives no feedback.");
    if (number !== (submissions.last?.number ?? 0) + 1 || submissions.last?.pending) return;
    if (submissions.isFinal || number > MAX_TRIES)
      throw new AppError("forbidden", "This task cannot be submitted again.");
    const times = { time: new Date(change.time), dueAt: new Date(services.now()) };
    await change.tx.submission.create({ data: { attemptId, number, codeJson: toJson(code), ...times } });
    change.log({ type: "submitted", attempt: attemptId, submission: number });
  });
  if (known.attemptId === attemptId) await awaitResult(services, attemptId);
  return services.db.participant.findUniqueOrThrow({ where: { id: known.id } });
}

/** Another request, or a background job, may be the one that grades it. */
async function awaitResult(services: Services, attemptId: string): Promise<void> {
  const giveUp = AbortSignal.timeout(WAIT_MS);
  const graded = gradeSubmission(services, attemptId).catch((err: unknown) =>
    services.log.error({ err }, "job failed"),
  );
  await Promise.race([graded, once(giveUp, "abort")]);
  const where = { attemptId, status: { in: ["queued", "running"] } } satisfies Prisma.SubmissionWhereInput;
  while (!giveUp.aborted && (await services.db.submission.count({ where })) > 0) await setTimeout(POLL_MS);
}
