import type { Attempt } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Code } from "@/lib/definitions/files/files";
import type { AttemptStatus, ParticipantStatus } from "@/lib/definitions/study/vocabulary";
import { parseStage, periodOf, stageAfter } from "@/lib/participant/protocol/stages";
import { HOUR_MS } from "../sessions";
import { attemptsOf, nextAttemptIn } from "./attempts-of";
import { carriedCode } from "./carried-code";
import type { Change } from "./change-participant";
import { timeLeft } from "./period-time-left";
import { questionsToAsk } from "./questions-to-ask";

/** With less than this left, a period is over. */
const LEAST_MS = 1000;

/** The delay before a later session runs from the end of the participant's work in the session before. */
export function enterStage({ study, participant, time, log }: Change, stage: string): void {
  const { kind, period } = parseStage(stage);
  const session = kind === "finish" && period !== null ? periodOf(study, period).laterSession : undefined;
  if (session) {
    participant.opensAt = new Date(time + session.afterHours * HOUR_MS);
    participant.returnBy = new Date(time + (session.afterHours + session.windowHours) * HOUR_MS);
  } else if (kind !== "wait") {
    participant.opensAt = participant.returnBy = null;
  }
  participant.stage = stage;
  log({ type: "stage_entered", stage });
}

/** Passes over a survey in which no question applies to them. */
export async function enterNextStage(change: Change): Promise<void> {
  const { study, participant } = change;
  participant.deadline = null;
  let { stage } = participant;
  do stage = stageAfter(study, participant.mode, stage);
  while ((await questionsToAsk(change, stage))?.length === 0);
  enterStage(change, stage);
}

/** Starts the clock on the period's next task. */
export async function startPeriod(change: Change): Promise<void> {
  const { tx, participant, time } = change;
  const { period } = parseStage(participant.stage);
  enterStage(change, `period:${period}`);
  const next = nextAttemptIn(await attemptsOf(tx, participant.id), period);
  if (!next) return enterNextStage(change);
  participant.deadline = new Date(time + (await timeLeft(change, next)).task);
  await openAttempt(change, next);
}

/** Moves on from the attempt that has just closed: to questions about it, to the next task, or out of the period. */
export async function leaveAttempt(change: Change): Promise<void> {
  const { tx, study, participant } = change;
  const attempts = await attemptsOf(tx, participant.id);
  const last = attempts.findLast(({ openedAt }) => openedAt !== null);
  if (!last) return enterNextStage(change);
  const { taskSurvey, taskMinutes } = periodOf(study, last.period, participant.mode);
  const survey = `survey:${last.period}:${last.position}`;
  if (taskSurvey.length > 0 && (await questionsToAsk(change, survey))?.length) {
    participant.deadline = null;
    return enterStage(change, survey);
  }
  const next = nextAttemptIn(attempts, last.period);
  if (taskMinutes !== undefined) return pauseBeforeNextTask(change);
  if (!next || last.status === "timed_out") return enterNextStage(change);
  return next.condition === last.condition ? openAttempt(change, next) : pauseBeforeNextTask(change);
}

/** The clock stays stopped until they press Start, so nobody loses a task's time while they are away or reading. */
export async function pauseBeforeNextTask(change: Change): Promise<void> {
  const { tx, participant } = change;
  const next = nextAttemptIn(await attemptsOf(tx, participant.id), parseStage(participant.stage).period);
  if (!next || (await timeLeft(change, next)).period < LEAST_MS) return enterNextStage(change);
  participant.deadline = null;
  enterStage(change, `instructions:${next.period}:${next.position}`);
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
  if (openedAt) {
    await tx.grade.deleteMany({ where: { attemptId: id, status: { not: "done" } } });
    await tx.progress.deleteMany({ where: { attemptId: id } });
  }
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
  await leaveAttempt(change);
}

export async function endPart(change: Change, status: Exclude<ParticipantStatus, "active">): Promise<void> {
  const { participant, time, log } = change;
  await closeAttempt(change, { status: "abandoned" });
  participant.status = status;
  participant.deadline = null;
  participant.endedAt = new Date(time);
  log({ type: "status_changed", status });
}

/**
 * Undoes a drop-out. Someone who left in a period goes back to its instructions, so their clock waits for Start.
 * Someone who missed a session gets its whole window again.
 */
export function reinstate(change: Change): void {
  const { study, participant, services, time, log } = change;
  participant.status = "active";
  participant.endedAt = null;
  participant.lastActiveAt = new Date(services.now());
  log({ type: "status_changed", status: "active" });
  const { kind, period } = parseStage(participant.stage);
  if (kind === "period") enterStage(change, `instructions:${period}`);
  if (participant.returnBy !== null && participant.returnBy.getTime() <= time) {
    const hours = periodOf(study, period).laterSession?.windowHours ?? 0;
    participant.returnBy = new Date(time + hours * HOUR_MS);
  }
}
