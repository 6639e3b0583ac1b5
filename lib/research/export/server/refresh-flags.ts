import { fromJson, toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { groupBy } from "@/lib/base/shared/group-by";
import { FLAG_KINDS } from "@/lib/definitions/study/schema/flag-kinds";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import type { Checked } from "@/lib/research/flags/check-attempts";
import type { Flag } from "@/lib/research/flags/flag";
import { similarSolutions } from "@/lib/research/flags/similar-solutions";
import { checkParticipant } from "./check-participant";
import type { ParticipantRecord, Selection } from "./read-participants";

/** The embedded database serves nobody else during a query, so each is kept small. */
const ROWS_AT_A_TIME = 200;

/** Solutions are compared within one mode of one study. */
export interface Group {
  studyId: string;
  mode: Mode;
}

/** Participants whose last check is out of date. Any change to an attempt, its grade or its log moves one of their counters. */
export async function waitingToBeChecked(
  services: Services,
  { studyId, modes }: Selection,
): Promise<string[]> {
  const stale = await services.db.$queryRaw<{ id: string }[]>`
    SELECT p.id FROM "Participant" p LEFT JOIN "FlagCheck" c ON c."participantId" = p.id
    WHERE p."studyId" = ${studyId} AND p.mode::text = ANY(string_to_array(${modes.join()}, ','))
      AND (c.build, c.revision, c."serverEvents", c."eventBytes")
        IS DISTINCT FROM (${services.build}::text, p.revision, p."serverEvents", p."eventBytes")`;
  return stale.map(({ id }) => id);
}

/** Checks the participants who were waiting, and returns all the flags of those modes by attempt. For a heavy job only. */
export async function refreshFlags(
  services: Services,
  { studyId, modes }: Selection,
  waiting: AsyncIterable<ParticipantRecord>,
): Promise<Map<string, Flag[]>> {
  for await (const participant of waiting) await checkParticipant(services, participant);
  const flags: Flag[][] = [];
  for (const mode of modes) flags.push(await compareGroup(services, { studyId, mode }));
  return groupBy(flags.flat(), ({ attemptId }) => attemptId);
}

/** Joins the participants' own flags with those that come from comparing them, and stores them for the console. */
export async function compareGroup(services: Services, group: Group): Promise<Flag[]> {
  const { db } = services;
  const listed = await db.flagCheck.findMany({
    where: { participant: group },
    orderBy: { participantId: "asc" },
    select: { participantId: true, waitingSince: true },
  });
  const checks: Checked[] = [];
  for (const page of pagesOf(listed)) {
    const rows = await db.flagCheck.findMany({
      where: { participantId: { in: page.map(({ participantId }) => participantId) } },
      orderBy: { participantId: "asc" },
      select: { checkedJson: true },
    });
    checks.push(...rows.map(({ checkedJson }) => fromJson<Checked>(checkedJson)));
  }
  const flags = [
    ...checks.flatMap((check) => check.flags),
    ...similarSolutions(checks.flatMap((check) => check.solutions)),
  ].sort((a, b) => FLAG_KINDS.indexOf(a.kind) - FLAG_KINDS.indexOf(b.kind));

  try {
    await storeFlags(services, group, flags);
    // A check that was made meanwhile has another time, and goes on waiting.
    for (const page of pagesOf(listed.filter(({ waitingSince }) => waitingSince !== null)))
      await db.flagCheck.updateMany({ where: { OR: page }, data: { waitingSince: null } });
  } catch (err) {
    // Somebody was erased meanwhile. The background job stores them again.
    services.log.warn({ err, ...group }, "flags not stored");
  }
  return flags;
}

async function storeFlags({ db }: Services, group: Group, flags: Flag[]): Promise<void> {
  const wanted = flags.map(({ attemptId, at, ...evidence }) => ({
    attemptId,
    kind: evidence.kind,
    atMs: at,
    evidenceJson: toJson(evidence),
    otherAttemptId: "otherAttemptId" in evidence ? evidence.otherAttemptId : null,
  }));
  const stored = await db.flag.findMany({ where: { attempt: { participant: group } } });
  type Row = (typeof stored)[number];
  const keyOf = ({ attemptId, atMs, evidenceJson }: Row): string => `${attemptId} ${atMs} ${evidenceJson}`;
  const missingFrom = (others: Row[], rows: Row[]): Row[] => {
    const keys = new Set(others.map(keyOf));
    return rows.filter((row) => !keys.has(keyOf(row)));
  };
  for (const page of pagesOf(missingFrom(wanted, stored)))
    await db.flag.deleteMany({ where: { OR: page.map(({ attemptId, kind }) => ({ attemptId, kind })) } });
  for (const data of pagesOf(missingFrom(stored, wanted)))
    await db.flag.createMany({ data, skipDuplicates: true });
}

function* pagesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += ROWS_AT_A_TIME)
    yield items.slice(start, start + ROWS_AT_A_TIME);
}
