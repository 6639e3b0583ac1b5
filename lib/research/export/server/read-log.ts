import type { Transaction } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import { SERVER_STREAM } from "@/lib/definitions/events/event";
import type { LogFault } from "@/lib/definitions/events/log-faults";
import { cutDeepValues } from "@/lib/definitions/events/nesting";
import { type RepairedLog, repairLog } from "@/lib/definitions/events/repair-log";
import { upgradeEvent } from "@/lib/definitions/events/upgrade";
import type { EventLine } from "../event-line";

/** A participant's log is held in memory at once. An hour's work is about a megabyte. */
const MAX_LOG_BYTES = 200_000_000;
/** About what a line of events.jsonl adds to an event's own fields. */
const ENVELOPE_BYTES = 200;

type Stored = [
  stream: number,
  seq: number,
  time: number,
  clientTime: number | null,
  receivedAt: number,
  late: boolean,
  attempt: string | null,
  type: string,
  data: object,
];

/** `events` are safe to derive from, and `stored` are for events.jsonl. Both are by key. */
export interface ParticipantLog extends RepairedLog<EventLine> {
  stored: EventLine[];
}

export interface LogText {
  list: string | null;
  /** How many events did not fit. */
  overflow: number;
}

export async function readLog(
  tx: Transaction,
  participant: string,
  maxBytes?: number,
): Promise<ParticipantLog> {
  return parseLog(participant, await fetchLog(tx, participant, maxBytes));
}

/** Whatever a page sent can be read: the faults say what was wrong with it. */
export function parseLog(participant: string, { list, overflow }: LogText): ParticipantLog {
  const rows = fromJson<Stored[]>(list) ?? [];
  const faults: LogFault[] = overflow > 0 ? [{ kind: "overflow", attempt: null, events: overflow }] : [];
  const stored = rows.map(([stream, seq, time, clientTime, receivedAt, late, attempt, type, data]) => {
    if (cutDeepValues(data)) faults.push({ kind: "nested", attempt, events: 1 });
    const envelope = { participant, stream, seq, time, clientTime, receivedAt, late, attempt, type };
    // The envelope comes first in the line, and no field that a page sent can replace it.
    return Object.assign({}, envelope, data, envelope) as EventLine;
  });
  const repaired = repairLog(stored.map((event) => upgradeEvent(event)));
  return { stored, events: repaired.events, faults: faults.concat(repaired.faults) };
}

/** The events come as one JSON text, which is several times faster to read than rows. */
export async function fetchLog(
  tx: Transaction,
  participant: string,
  maxBytes = MAX_LOG_BYTES,
): Promise<LogText> {
  const [all] = await tx.$queryRaw<LogText[]>`
    SELECT '[' || string_agg('[' || concat_ws(',',
      stream, seq,
      (date_part('epoch', time) * 1000)::bigint,
      coalesce((date_part('epoch', "clientTime") * 1000)::bigint::text, 'null'),
      (date_part('epoch', "receivedAt") * 1000)::bigint,
      late::text, coalesce(to_json("attemptId")::text, 'null'), to_json(type), "dataJson"
    ) || ']', ',' ORDER BY stream, seq) FILTER (WHERE fits) || ']' AS list,
    count(*) FILTER (WHERE NOT fits)::int AS overflow
    FROM (
      SELECT *, stream = ${SERVER_STREAM} OR
        sum(octet_length("dataJson") + ${ENVELOPE_BYTES}::int) OVER (ORDER BY stream, seq) <= ${maxBytes}::int AS fits
      FROM "Event" WHERE "participantId" = ${participant}
    ) AS events`;
  return all ?? { list: null, overflow: 0 };
}
