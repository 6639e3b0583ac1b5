import { gunzipSync, gzipSync } from "node:zlib";
import type { Recruitment } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { withFlags } from "../derive/flag-rows";
import type { Piece } from "../piece";
import type { Rows } from "../tables";
import { rowsOf } from "./participant-rows";
import {
  eachParticipant,
  idsOf,
  type ParticipantRecord,
  readParticipant,
  type Selection,
} from "./read-participants";
import { refreshFlags, waitingToBeChecked } from "./refresh-flags";

/** After this long without contact, an ended participant has probably sent everything. */
const SETTLED_MS = 60_000;
const DERIVED_AT_A_TIME = 20;

/** One participant's part of the tidy export. */
export interface DerivedParticipant {
  id: string;
  versionNumber: number;
  recruitment: Recruitment | null;
  rows: Rows;
  code: Piece[];
  /** Their lines of events.jsonl. Empty unless they were asked for. */
  events: string;
}

type Tables = Omit<DerivedParticipant, "events">;

interface Kept {
  /** Of the participant's rows as they are now. */
  fingerprint: string;
  tables: Uint8Array | null;
  events: Uint8Array | null;
}

export async function* derivedParticipants(
  services: Services,
  selection: Selection,
  { withEvents }: { withEvents: boolean },
): AsyncGenerator<DerivedParticipant> {
  // Flags compare people, so everybody is checked before the first row goes out.
  const everybody = await idsOf(services, selection);
  const waiting = await waitingToBeChecked(services, selection);
  const pass = (before: number): Pick<Services, "embedded" | "reportProgress"> => ({
    embedded: services.embedded,
    reportProgress: (done) => services.reportProgress?.(before + done, waiting.length + everybody.length),
  });
  const unchecked = eachParticipant(pass(0), waiting, (id) => readAndKeep(services, id));
  const flags = await refreshFlags(services, selection, unchecked);
  const derived = eachParticipant(pass(waiting.length), everybody, (id) => derive(services, id, withEvents));
  for await (const participant of derived)
    yield { ...participant, rows: withFlags(participant.rows, (attempt) => flags.get(attempt) ?? []) };
}

/** Ended participants whom this build has not derived yet. */
export async function waitingToBeDerived({ db, now, build }: Services): Promise<string[]> {
  const waiting = await db.participant.findMany({
    where: {
      status: { not: "active" },
      lastSeenAt: { lt: new Date(now() - SETTLED_MS) },
      NOT: { derived: { build } },
    },
    select: { id: true },
    take: DERIVED_AT_A_TIME,
  });
  return waiting.map(({ id }) => id);
}

/** Derives in the background, so that the first export or report is quick too. */
export async function deriveAhead(services: Services, { ids }: { ids: string[] }): Promise<Response> {
  for (const id of ids) {
    // An empty entry comes first, so that a log that cannot be derived is not tried for ever.
    await keep(services, id, { fingerprint: "", tables: "", events: "" });
    await derive(services, id, false);
  }
  return Response.json({});
}

async function derive(
  services: Services,
  id: string,
  withEvents: boolean,
): Promise<DerivedParticipant | null> {
  const kept = await lookUp(services, id, withEvents);
  if (kept.tables) {
    const tables: Tables = JSON.parse(gunzipSync(kept.tables).toString());
    return { ...tables, events: kept.events ? gunzipSync(kept.events).toString() : "" };
  }
  const participant = await readParticipant(services, id);
  return participant && deriveFrom(services, participant, kept.fingerprint, withEvents);
}

/** Derives from the same read, so that an ended participant's log is not read again for their rows. */
async function readAndKeep(services: Services, id: string): Promise<ParticipantRecord | null> {
  const kept = await lookUp(services, id, false);
  const participant = await readParticipant(services, id);
  if (participant && hasEnded(participant) && !kept.tables)
    await deriveFrom(services, participant, kept.fingerprint, false);
  return participant;
}

function hasEnded({ status }: ParticipantRecord): boolean {
  return status !== "active";
}

/**
 * Finds what was kept if none of the participant's rows has changed since. Postgres gives each version of a row its own
 * `xmin`, and events are only ever added. Call it before reading, so that a change in between only wastes the entry.
 */
async function lookUp(services: Services, id: string, withEvents: boolean): Promise<Kept> {
  const [found] = await services.db.$queryRaw<[Kept]>`
    WITH attempts AS (SELECT id, xmin FROM "Attempt" WHERE "participantId" = ${id}),
    state AS (
      SELECT md5(string_agg(version, ',' ORDER BY version)) AS fingerprint FROM (
        SELECT 'participant' || xmin FROM "Participant" WHERE id = ${id}
        UNION ALL SELECT id || xmin FROM attempts
        UNION ALL SELECT 'grade' || id || '/' || xmin FROM "Grade" WHERE "attemptId" = ANY(ARRAY(SELECT id FROM attempts))
        UNION ALL SELECT 'label' || id || '/' || xmin FROM "Label" WHERE "attemptId" = ANY(ARRAY(SELECT id FROM attempts))
        UNION ALL SELECT "attemptId" || '#' || number || '/' || xmin FROM "Submission" WHERE "attemptId" = ANY(ARRAY(SELECT id FROM attempts))
        UNION ALL SELECT 'progress' || "attemptId" || xmin FROM "Progress" WHERE status = 'done' AND "attemptId" = ANY(ARRAY(SELECT id FROM attempts))
        UNION ALL SELECT question || xmin FROM "Answer" WHERE "participantId" = ${id}
        UNION ALL SELECT id || xmin FROM "ModelCall" WHERE "participantId" = ${id}
        UNION ALL SELECT 'recruitment' || xmin FROM "Recruitment" WHERE "participantId" = ${id}
        UNION ALL SELECT 'events' || count(*) FROM "Event" WHERE "participantId" = ${id}
      ) AS versions(version)
    )
    SELECT state.fingerprint, d.tables, CASE WHEN ${withEvents} THEN d.events END AS events
    FROM state LEFT JOIN "Derived" d
      ON d."participantId" = ${id} AND d.build = ${services.build} AND d.fingerprint = state.fingerprint`;
  return found;
}

async function deriveFrom(
  services: Services,
  participant: ParticipantRecord,
  fingerprint: string,
  withEvents: boolean,
): Promise<DerivedParticipant> {
  const { id, versionNumber, recruitment, stored } = participant;
  const tables: Tables = { id, versionNumber, recruitment, ...rowsOf(participant) };
  const ended = hasEnded(participant);
  const events = withEvents || ended ? stored.map((event) => `${JSON.stringify(event)}\n`).join("") : "";
  if (ended) {
    // An export must not fail because a copy could not be stored.
    await keep(services, id, { fingerprint, tables: JSON.stringify(tables), events }).catch((err: unknown) =>
      services.log.warn({ err, participant: id }, "derived rows not kept"),
    );
  }
  return { ...tables, events: withEvents ? events : "" };
}

async function keep(
  { db, build }: Services,
  id: string,
  { fingerprint, tables, events }: Record<"fingerprint" | "tables" | "events", string>,
): Promise<void> {
  const pack = (text: string): Uint8Array => gzipSync(text, { level: 1 });
  await db.$executeRaw`
    INSERT INTO "Derived" ("participantId", build, fingerprint, tables, events)
    SELECT id, ${build}, ${fingerprint}, ${pack(tables)}, ${pack(events)} FROM "Participant" WHERE id = ${id}
    ON CONFLICT ("participantId") DO UPDATE
    SET (build, fingerprint, tables, events) = (EXCLUDED.build, EXCLUDED.fingerprint, EXCLUDED.tables, EXCLUDED.events)
  `;
}
