import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import type { Mode } from "@/lib/definitions/study/vocabulary";
import { findStudy } from "../../shared/server/find-study";
import { type ConditionCalls, type FailureCount, type ModelUse, RECENT_MINUTES } from "../overview";

/** A cancelled call is no failure: the participant went back to typing. */
export async function viewModelUse(services: Services, studyId: string, mode: Mode): Promise<ModelUse> {
  await findStudy(services.db, studyId);
  return {
    conditions: await callsByCondition(services, studyId, mode),
    failures: await failedCalls(services, studyId, mode),
  };
}

/** By condition, because a model that is slower under one of them is a confound. */
function callsByCondition({ db }: Services, studyId: string, mode: Mode): Promise<ConditionCalls[]> {
  return db.$queryRaw`
    SELECT a.condition, count(*)::int AS calls,
      count(*) FILTER (WHERE c.outcome NOT IN ('ok', 'pending', 'cancelled'))::int AS failed,
      percentile_cont(0.5) WITHIN GROUP (ORDER BY c."latencyMs") FILTER (WHERE c.outcome = 'ok') AS "medianMs",
      percentile_cont(0.95) WITHIN GROUP (ORDER BY c."latencyMs") FILTER (WHERE c.outcome = 'ok') AS "p95Ms",
      sum(coalesce(c."promptTokens", 0) + coalesce(c."completionTokens", 0))::float8 AS tokens
    FROM "ModelCall" c JOIN "Participant" p ON p.id = c."participantId" JOIN "Attempt" a ON a.id = c."attemptId"
    WHERE p."studyId" = ${studyId} AND p.mode::text = ${mode}
    GROUP BY a.condition ORDER BY a.condition`;
}

async function failedCalls({ db, now }: Services, studyId: string, mode: Mode): Promise<FailureCount[]> {
  const since = new Date(now() - RECENT_MINUTES * 60_000);
  const rows = await db.$queryRaw<FailureCount[]>`
    SELECT c.outcome, count(*)::int AS count,
      count(*) FILTER (WHERE c."startedAt" - p."clockOffsetMs" * interval '1 millisecond' >= ${since})::int AS recent,
      (array_agg(c."errorJson" ORDER BY c."startedAt" DESC))[1] AS error
    FROM "ModelCall" c JOIN "Participant" p ON p.id = c."participantId"
    WHERE p."studyId" = ${studyId} AND p.mode::text = ${mode} AND c.outcome NOT IN ('ok', 'pending', 'cancelled')
    GROUP BY c.outcome ORDER BY count DESC, c.outcome`;
  return rows.map((row) => ({ ...row, error: fromJson<string>(row.error) }));
}
