import type { Participant } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import { minuteOf } from "@/lib/base/http/rate-limit";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { LIMITS } from "@/lib/base/shared/limits";
import { type RecognisedEvent, recognise } from "@/lib/definitions/events/recognise";
import { changesFiles } from "@/lib/definitions/files/files";
import { queueLateGrades } from "@/lib/participant/grading/server/queue-late-grades";
import { rescoreProgress } from "@/lib/participant/grading/server/rescore-progress";
import { PROGRESS_EVENTS } from "@/lib/participant/grading/server/score-checkpoints";
import { changeParticipant } from "@/lib/participant/progress/server/change-participant";
import { admitted, type Credentials } from "@/lib/participant/progress/server/participant-auth";
import { participantNow } from "@/lib/participant/progress/server/participant-now";
import { closePeriodIfDue } from "@/lib/participant/progress/server/transitions";
import type { EventBatch, Receipt } from "@/lib/participant/protocol/event-batch";

/** Events that a page makes by itself. They do not show that anyone is there. */
const UNATTENDED = new Set([
  "clock_anchored",
  "storage_unavailable",
  "moment",
  "moment_question_shown",
  "moment_question_expired",
]);

type Sender = Pick<
  Participant,
  | "id"
  | "studyId"
  | "versionNumber"
  | "mode"
  | "attemptId"
  | "clockOffsetMs"
  | "stream"
  | "revision"
  | "requestCount"
> & { overdue: boolean; fits: boolean };

/** Checks the credentials and stores each event once, however often it is sent. */
export async function ingestEvents(
  services: Services,
  credentials: Credentials,
  batch: EventBatch,
): Promise<Receipt> {
  const now = services.now();
  const events = batch.events.map((raw) => recognise(raw, credentials.id));
  const sender = admitted(await store(services, { credentials, batch, events, now }));
  // Not a 413, at which the page would cut its events short. It keeps them instead.
  if (!sender.fits && events.length > 0) {
    throw new AppError("rate_limited", "This participant has sent more data than can be stored.");
  }
  const current = sender.overdue ? await changeParticipant(services, sender, closePeriodIfDue) : sender;

  const lateFor = (matters: (event: RecognisedEvent) => boolean): string[] =>
    events.filter(matters).flatMap(({ attempt }) => (attempt === current.attemptId ? [] : (attempt ?? [])));
  const [editedLate, workedLate] = [
    lateFor(changesFiles),
    lateFor(({ type }) => PROGRESS_EVENTS.includes(type)),
  ];
  if (workedLate.length > 0) await rescoreProgress(services.db, workedLate, now);
  // Also for events that were stored before, in case the server died just here last time.
  if (editedLate.length > 0) {
    await queueLateGrades(services, sender, {
      attemptIds: editedLate,
      receivedAt: now + sender.clockOffsetMs,
    });
  }
  return {
    serverTime: participantNow(services, current),
    activeStream: current.stream,
    revision: current.revision,
  };
}

/**
 * Every page comes here every few seconds, so one statement and one commit do what `requireParticipant` does and
 * store the events. Its update waits for a transaction that is closing the attempt, so each event is either in the
 * first grade or late. The stream number rises to the batch's in case the database was put back to an earlier state.
 */
async function store(
  { db }: Services,
  delivery: { credentials: Credentials; batch: EventBatch; events: RecognisedEvent[]; now: number },
): Promise<Sender | undefined> {
  const { credentials, batch, events, now } = delivery;
  const rows = toJson(events.map(({ data, ...envelope }) => ({ ...envelope, data: toJson(data) })));
  const bytes = events.length > 0 ? Buffer.byteLength(rows) : 0;
  const { eventBytesPerParticipant: most, eventBytesAfterEnd: mostAfterEnd } = LIMITS;
  const attended = events.some(({ type }) => !UNATTENDED.has(type));
  const [sender] = await db.$queryRaw<Sender[]>`
    WITH p AS (
      UPDATE "Participant"
      SET "requestCount" = CASE WHEN "requestMinute" = r.minute THEN "requestCount" + 1 ELSE 1 END,
          "requestMinute" = r.minute, "lastSeenAt" = r.now, "eventsWaiting" = ${batch.waiting},
          "lastActiveAt" = CASE WHEN ${attended} THEN r.now ELSE "lastActiveAt" END,
          "eventBytes" = LEAST("eventBytes" + ${bytes}::int, ${most + 1}::int),
          "eventBytesAfterEnd" = CASE WHEN status = 'active' THEN 0
            ELSE LEAST("eventBytesAfterEnd" + ${bytes}::int, ${mostAfterEnd + 1}::int) END,
          stream = GREATEST(stream, ${batch.stream})
      FROM (SELECT ${new Date(now)}::timestamptz AS now, ${minuteOf(now)}::int AS minute) r
      WHERE id = ${credentials.id}
        AND sha256(convert_to(secret, 'UTF8')) = sha256(convert_to(${credentials.secret}, 'UTF8'))
      RETURNING id, "studyId", "versionNumber", mode::text, "attemptId", "clockOffsetMs", stream, revision,
                "requestCount", deadline, r.now + "clockOffsetMs" * interval '1 millisecond' AS clock,
                "eventBytes" <= ${most}::int AND "eventBytesAfterEnd" <= ${mostAfterEnd}::int AS fits
    ), stored AS (
      INSERT INTO "Event" ("participantId", stream, seq, type, "attemptId", time, "clientTime", "receivedAt", late, "dataJson")
      SELECT p.id, ${batch.stream}, e.seq, e.type, e.attempt, COALESCE(to_timestamp(e.time / 1000), p.clock),
             to_timestamp(e."clientTime" / 1000), p.clock,
             e.attempt IS NOT NULL AND (e.attempt = p."attemptId" AND p.clock < p.deadline) IS NOT TRUE, e.data
      FROM p, json_to_recordset(${rows}::text::json)
        AS e(seq int, type text, attempt text, time float8, "clientTime" float8, data text)
      WHERE p.fits AND (p."requestCount" <= ${LIMITS.requestsPerParticipantMinute} OR p.mode = 'bot')
      ON CONFLICT DO NOTHING
    )
    SELECT id, "studyId", "versionNumber", mode, "attemptId", "clockOffsetMs", stream, revision, "requestCount",
           (deadline <= clock) IS TRUE AS overdue, fits
    FROM p`;
  return sender;
}
