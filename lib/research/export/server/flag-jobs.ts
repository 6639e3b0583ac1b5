import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import type { FlagKind } from "@/lib/definitions/study/schema/flag-kinds";
import { kindsOf } from "@/lib/research/flags/flag";
import { checkParticipant, NOTHING_FOUND } from "./check-participant";
import { readParticipant, readParticipants } from "./read-participants";
import { compareGroup, type Group, refreshFlags, waitingToBeChecked } from "./refresh-flags";

const TRIED = " (tried)";
const CHECKED_AT_A_TIME = 20;
/** A comparison reads the whole group, so a large group lets its changes gather for longer. */
const WAIT_MS_A_PARTICIPANT = 20;

export interface FlagWork {
  ids: string[];
  groups: Group[];
}

/** What the background job has to do next, if anything. Somebody who is typing is not read again for that alone. */
export async function flagWorkWaiting({ db, build, now }: Services): Promise<FlagWork | null> {
  const stale = await db.$queryRaw<{ id: string }[]>`
    SELECT p.id FROM "Participant" p LEFT JOIN "FlagCheck" c ON c."participantId" = p.id
    WHERE (coalesce(c.build, '') NOT IN (${build}, ${build + TRIED}) OR c.revision <> p.revision
        OR (p."attemptId" IS NULL AND (c."serverEvents", c."eventBytes") <> (p."serverEvents", p."eventBytes")))
      AND EXISTS (SELECT FROM "Attempt" WHERE "participantId" = p.id AND "closedAt" IS NOT NULL)
      AND p.id NOT IN (
        SELECT a."participantId" FROM "Grade" g JOIN "Attempt" a ON a.id = g."attemptId"
        WHERE g.status IN ('queued', 'running')
      )
    ORDER BY p."lastActiveAt" DESC LIMIT ${CHECKED_AT_A_TIME}`;
  // While there is a backlog, as after an upgrade, comparing would only be repeated.
  const groups =
    stale.length === CHECKED_AT_A_TIME
      ? []
      : await db.$queryRaw<Group[]>`
          SELECT p."studyId", p.mode::text FROM "FlagCheck" c JOIN "Participant" p ON p.id = c."participantId"
          WHERE EXISTS (SELECT FROM "FlagCheck" WHERE "waitingSince" IS NOT NULL)
          GROUP BY 1, 2
          HAVING min(c."waitingSince") + count(*) * ${WAIT_MS_A_PARTICIPANT}::int * interval '1 millisecond'
            <= ${new Date(now())}::timestamptz`;
  return stale.length + groups.length > 0 ? { ids: stale.map(({ id }) => id), groups } : null;
}

export async function flagAhead(services: Services, { ids, groups }: FlagWork): Promise<Response> {
  for (const id of ids) {
    // Noted first, so that a log that cannot be read is not tried for ever. An export does not accept this entry.
    await services.db.$executeRaw`
      INSERT INTO "FlagCheck" ("participantId", build, revision, "serverEvents", "eventBytes", "checkedJson")
      SELECT id, ${services.build + TRIED}, revision, "serverEvents", "eventBytes", ${toJson(NOTHING_FOUND)}
      FROM "Participant" WHERE id = ${id} FOR KEY SHARE
      ON CONFLICT ("participantId") DO UPDATE SET (build, revision, "serverEvents", "eventBytes") =
        (EXCLUDED.build, EXCLUDED.revision, EXCLUDED."serverEvents", EXCLUDED."eventBytes")`;
    const participant = await readParticipant(services, id);
    if (participant) await checkParticipant(services, participant);
  }
  for (const group of groups) await compareGroup(services, group);
  return Response.json({});
}

/** Answers with a [participant, kinds] pair for each flagged participant, as of now. */
export async function flagsResponse(services: Services, group: Group): Promise<Response> {
  const selection = { studyId: group.studyId, modes: [group.mode] };
  const order = await waitingToBeChecked(services, selection);
  const flags = await refreshFlags(services, selection, readParticipants(services, { ...selection, order }));
  const participants = await services.db.participant.findMany({
    where: group,
    select: { id: true, attempts: { select: { id: true } } },
  });
  const pairs = participants.map(({ id, attempts }): [string, FlagKind[]] => [
    id,
    kindsOf(attempts.flatMap((attempt) => flags.get(attempt.id) ?? [])),
  ]);
  return Response.json(pairs.filter(([, kinds]) => kinds.length > 0));
}
