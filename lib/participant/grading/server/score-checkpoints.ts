import { setImmediate as nextTurn } from "node:timers/promises";
import type { Attempt } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import type { Services } from "@/lib/base/services/services";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { byKey } from "@/lib/definitions/files/edits";
import { type Code, FILE_EVENTS } from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { readEvents } from "@/lib/participant/log/server/read-events";
import { startOf } from "@/lib/participant/progress/server/carried-code";
import { checkpointsOf, type ScoredCheckpoint } from "../checkpoints";
import { graceEnd } from "./grace-end";
import { rememberingGrader } from "./remembering-grader";
import { scoreUnsubmitted } from "./score-unsubmitted";

/** The events from a page that decide an attempt's checkpoints and their scores. */
export const PROGRESS_EVENTS: readonly string[] = [...FILE_EVENTS, "run_started", "moment"];

/** As for the attempt's grade, what arrived after the grace window does not count. */
async function eventsThatCount(
  services: Services,
  attempt: Attempt,
  graceMinutes: number,
): Promise<LoggedEvent[]> {
  const acceptedUntil = new Date(await graceEnd(services, attempt, graceMinutes));
  return readEvents(services.db, {
    participantId: attempt.participantId,
    attemptId: attempt.id,
    type: { in: [...PROGRESS_EVENTS, "attempt_opened", "attempt_closed"] },
    OR: [{ late: false }, { receivedAt: { lte: acceptedUntil } }],
  });
}

/** Scores a graded attempt through time, by the tests of its current grade. Its end has that grade's score. */
export async function scoreCheckpoints(
  services: Services,
  attemptId: string,
  beforeGrading: () => Promise<void>,
): Promise<ScoredCheckpoint[]> {
  const grade = await services.db.grade.findFirstOrThrow({
    where: { attemptId, status: "done" },
    orderBy: { id: "desc" },
    include: { attempt: { include: { participant: true } } },
  });
  const { attempt } = grade;
  const { studyId, versionNumber } = attempt.participant;
  const pinned = await loadVersion(services, studyId, versionNumber);
  const tested = await loadVersion(services, studyId, grade.versionNumber);
  const task = taskOf(tested, attempt.task);
  const final = { code: fromJson<Code>(grade.codeJson), score: fromJson<Score>(grade.scoreJson) };
  const grader = rememberingGrader(services, {
    attemptId,
    taskFiles: tested.taskFiles[attempt.task],
    known: final.code !== null && final.score ? [{ code: final.code, score: final.score }] : [],
    beforeGrading,
  });
  const events = await eventsThatCount(services, attempt, pinned.study.tasks.graceMinutes);
  const { intact } = rebuildCode(events);
  const starter = startOf(pinned, attempt);
  const closedAt = Number(attempt.closedAt);
  const { randomise } = pinned.study.conditions[attempt.condition]?.assistant?.suggestions ?? {};

  async function passedAt(time: number, upTo?: LoggedEvent): Promise<number | null> {
    if (time >= closedAt) return grade.passed;
    if (!intact) return null;
    // Participants' requests are served between one checkpoint and the next.
    await nextTurn();
    const until = upTo ? Infinity : time;
    const before = upTo ? events.filter((event) => byKey(event, upTo) <= 0) : events;
    const stood = rebuildCode(before, until).code ?? starter;
    return (await scoreUnsubmitted(grader, task, { stood, events: before, until })).score.passed;
  }

  const scored: ScoredCheckpoint[] = [];
  const times = { openedAt: Number(attempt.openedAt), closedAt, windowSeconds: randomise?.windowSeconds };
  for (const { upTo, ...checkpoint } of checkpointsOf({ events, ...times }))
    scored.push({ ...checkpoint, passed: await passedAt(checkpoint.time, upTo), total: grade.total ?? 0 });
  return scored;
}
