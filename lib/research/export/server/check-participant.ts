import { fromJson, toJson } from "@/lib/base/db/json";
import type { Score } from "@/lib/base/python/score";
import type { Services } from "@/lib/base/services/services";
import { cutsLog } from "@/lib/definitions/events/log-faults";
import type { Code } from "@/lib/definitions/files/files";
import { feedbackOn } from "@/lib/participant/progress/feedback";
import { periodOf } from "@/lib/participant/protocol/stages";
import {
  type Checkable,
  type Checked,
  checkAttempts,
  type EndedAttempt,
} from "@/lib/research/flags/check-attempts";
import type { Absence } from "@/lib/research/flags/editing-rules";
import { awaySwitches } from "../derive/log-checks";
import { currentGrade, logOf } from "./attempt-rows";
import { deriveSafely } from "./derive-safely";
import type { AttemptRecord, ParticipantRecord } from "./read-participants";

export const NOTHING_FOUND: Checked = { flags: [], solutions: [] };

/** Runs the rules on a participant's ended attempts, and keeps the result with the counters that it holds for. */
export async function checkParticipant(services: Services, participant: ParticipantRecord): Promise<void> {
  const { id, revision, serverEvents, eventBytes } = participant;
  let checked = NOTHING_FOUND;
  try {
    checked = deriveSafely(participant, (usable) => checkAttempts(checkable(usable)));
  } catch (err) {
    // One person's code must not hold up everybody's export, or be tried for ever.
    services.log.error({ err, participant: id }, "flags not checked");
  }
  await services.db.$executeRaw`
    INSERT INTO "FlagCheck" ("participantId", build, revision, "serverEvents", "eventBytes", "checkedJson", "waitingSince")
    SELECT id, ${services.build}, ${revision}::int, ${serverEvents}::int, ${eventBytes}::int, ${toJson(checked)},
      ${new Date(services.now())}::timestamptz
    FROM "Participant" WHERE id = ${id} FOR KEY SHARE
    ON CONFLICT ("participantId") DO UPDATE
    SET (build, revision, "serverEvents", "eventBytes", "checkedJson", "waitingSince") = (
      EXCLUDED.build, EXCLUDED.revision, EXCLUDED."serverEvents", EXCLUDED."eventBytes", EXCLUDED."checkedJson",
      CASE WHEN "FlagCheck"."checkedJson" = EXCLUDED."checkedJson" THEN "FlagCheck"."waitingSince"
        ELSE EXCLUDED."waitingSince" END
    )`;
}

function checkable(participant: ParticipantRecord): Checkable {
  const { study } = participant.version;
  const met = new Set(participant.attempts.map(({ condition }) => condition));
  return {
    participantId: participant.id,
    instructions: [
      study.instructions,
      ...study.periods.map(({ instructions }) => instructions),
      ...[...met].map((id) => study.conditions[id]?.instructions ?? ""),
    ],
    absences: absencesOf(participant),
    knowsSolutions: participant.mode === "bot",
    attempts: participant.attempts.flatMap((attempt) => endedAttempt(participant, attempt) ?? []),
  };
}

function endedAttempt(participant: ParticipantRecord, attempt: AttemptRecord): EndedAttempt | undefined {
  const { version, mode, faults } = participant;
  const task = version.tasks[attempt.task];
  const { id, openedAt, closedAt, status, position } = attempt;
  if (!task || !openedAt || !closedAt || status === "in_progress") return;
  const grade = currentGrade(attempt);
  const passed = Boolean(grade?.total) && grade?.passed === grade?.total;
  // A later task may open with seconds to spare, and does so more often in the faster arm.
  const hadChance =
    status === "submitted" || status === "skipped" || (status === "timed_out" && position === 1);
  return {
    ...logOf(participant, attempt),
    id,
    openedAt: openedAt.getTime(),
    closedAt: closedAt.getTime(),
    task: { id: attempt.task, statement: task.statement, starter: task.starter, solution: task.solution },
    isPractice: periodOf(version.study, attempt.period, mode).role === "practice",
    neededWork: hadChance && !passed && !faults.some(cutsLog),
    skipped: status === "skipped",
    submissions: attempt.submissions.map(({ codeJson }) => fromJson<Code>(codeJson)),
    feedback: attempt.submissions.map(({ time, scoreJson }) => {
      const score = fromJson<Score>(scoreJson);
      const failing = (score && feedbackOn(score, version.study.tasks.submit).failing) ?? [];
      return { time: time.getTime(), texts: failing.map(({ name, message }) => `${name}\n${message ?? ""}`) };
    }),
  };
}

function absencesOf({ events }: ParticipantRecord): Absence[] {
  const absences: Absence[] = [];
  for (const { time, on } of awaySwitches(events).sort((a, b) => a.time - b.time)) {
    const last = absences.at(-1);
    const isAway = last?.to === Infinity;
    if (on && !isAway) absences.push({ from: time, to: Infinity });
    if (!on && isAway) last.to = time;
  }
  return absences;
}
