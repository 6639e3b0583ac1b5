import type { Attempt } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Code } from "@/lib/definitions/files/files";
import type { AttemptStatus, ParticipantStatus } from "@/lib/definitions/study/vocabulary";
import { parseStage, stageAfter } from "@/lib/participant/protocol/stages";
import { carriedCode } from "./carried-code";
import type { Change } from "./change-participant";
import { periodTimeLeft } from "./period-time-left";

export function enterStage({ participant, log }: Change, stage: string): void {
  participant.stage = stage;
  log({ type: "stage_entered", stage });
}

export function enterNextStage(change: Change): void {
  const { study, participant } = change;
  participant.deadline = null;
  enterStage(change, stageAfter(study, participant.mode, participant.stage));
}

export async function startPeriod(change: Change): Promise<void> {
  const { tx, study, participant, time } = change;
  enterNextStage(change);
  const period = parseStage(participant.stage).period ?? 0;
  const left = await periodTimeLeft(tx, study, { participantId: participant.id, period });
  participant.deadline = new Date(time + left);
  await openNextAttempt(change);
}

/** Someone who was reinstated goes back to the task that they left. With no task left, the period ends early. */
export async function openNextAttempt(change: Change): Promise<void> {
  const { tx, participant } = change;
  const next = await tx.attempt.findFirst({
    where: {
      participantId: participant.id,
      period: parseStage(participant.stage).period ?? 0,
      status: { in: ["abandoned", "not_reached"] },
    },
    orderBy: { position: "asc" },
  });
  return next ? openAttempt(change, next) : enterNextStage(change);
}

/** An attempt that is opened again keeps its first opening time and the grades that it already has. */
export async function openAttempt(change: Change, { id, task, openedAt }: Attempt): Promise<void> {
  const { tx, participant, time, log } = change;
  const carried = openedAt ? null : await carriedCode(change, task);
  const startJson = carried === null ? undefined : toJson(carried);
  await tx.attempt.update({
    where: { id },
    data: { status: "in_progress", startJson, openedAt: openedAt ?? new Date(time), closedAt: null },
  });
  if (openedAt) await tx.grade.deleteMany({ where: { attemptId: id, status: { not: "done" } } });
  participant.attemptId = id;
  log({ type: "attempt_opened", attempt: id, task });
}

/** Closes the open attempt, if there is one, and queues its grade. */
export async function closeAttempt(
  change: Change,
  { status, code, time = change.time }: { status: AttemptStatus; code?: Code; time?: number },
): Promise<void> {
  const { tx, participant, services, log } = change;
  const attempt = participant.attemptId;
  if (attempt === null) return;
  const now = new Date(services.now());
  await tx.attempt.update({
    where: { id: attempt },
    data: {
      status,
      closedAt: new Date(time),
      codeJson: code === undefined ? null : toJson(code),
      grades: {
        create: { reason: "closed", versionNumber: participant.versionNumber, dueAt: now, createdAt: now },
      },
    },
  });
  participant.attemptId = null;
  log({
    type: "attempt_closed",
    attempt,
    status,
    time,
    ...(typeof code === "object" ? { files: code } : { code }),
  });
}

/** The attempt closes at the deadline itself, however much later the server notices. */
export async function closePeriodIfDue(change: Change): Promise<void> {
  const deadline = change.participant.deadline?.getTime();
  if (deadline === undefined || deadline > change.time) return;
  await closeAttempt(change, { status: "timed_out", time: deadline });
  enterNextStage(change);
}

export async function endPart(change: Change, status: Exclude<ParticipantStatus, "active">): Promise<void> {
  const { participant, time, log } = change;
  await closeAttempt(change, { status: "abandoned" });
  participant.status = status;
  participant.deadline = null;
  participant.endedAt = new Date(time);
  log({ type: "status_changed", status });
}

/** Undoes a drop-out. Someone who left in a period goes back to its instructions, so their clock waits for Start. */
export function reinstate(change: Change): void {
  const { participant, services, log } = change;
  participant.status = "active";
  participant.endedAt = null;
  participant.lastActiveAt = new Date(services.now());
  log({ type: "status_changed", status: "active" });
  const { kind, period } = parseStage(participant.stage);
  if (kind === "period") enterStage(change, `instructions:${period}`);
}
