import type { Prisma } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { containing, type Paged, pageWindow } from "@/lib/base/shared/paging";
import type { Study } from "@/lib/definitions/study/schema/study";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { AttemptQuery, AttemptSummary } from "../recording";

/** The attempts that can be replayed, newest first. */
export async function listAttempts(
  services: Services,
  { study, mode, search, page }: AttemptQuery,
): Promise<Paged<AttemptSummary>> {
  const { db } = services;
  const matches = containing(search);
  const where: Prisma.AttemptWhereInput = {
    participant: { studyId: study, mode },
    openedAt: { not: null },
    ...(search && {
      OR: [
        { id: search },
        { participantId: matches },
        { task: matches },
        { condition: matches },
        ...(await labelled(services, study, search)),
      ],
    }),
  };
  const rows = await summariseAttempts(services, {
    where,
    orderBy: [{ openedAt: "desc" }, { id: "asc" }],
    ...pageWindow(page),
  });
  return { rows, total: await db.attempt.count({ where }) };
}

/** The attempts whose condition has the text in its label. Labels are in the versions, and can differ between them. */
async function labelled(
  services: Services,
  studyId: string,
  search: string,
): Promise<Prisma.AttemptWhereInput[]> {
  const used = await services.db.participant.groupBy({ by: ["versionNumber"], where: { studyId } });
  const found: Prisma.AttemptWhereInput[] = [];
  for (const { versionNumber } of used) {
    const { conditions } = (await loadVersion(services, studyId, versionNumber)).study;
    const ids = Object.keys(conditions).filter((id) =>
      conditions[id]?.label?.toLowerCase().includes(search.toLowerCase()),
    );
    found.push({ participant: { versionNumber }, condition: { in: ids } });
  }
  return found;
}

/** The query must stay within one study. */
export async function summariseAttempts(
  services: Services,
  query: Pick<Prisma.AttemptFindManyArgs, "where" | "orderBy" | "skip" | "take">,
): Promise<AttemptSummary[]> {
  const rows = await services.db.attempt.findMany({
    ...query,
    omit: { codeJson: true, startJson: true },
    include: {
      participant: { select: { mode: true, studyId: true, versionNumber: true, exclusionJson: true } },
      grades: { where: { status: "done" }, orderBy: { id: "desc" }, select: { passed: true, total: true } },
      labels: { select: { id: true } },
    },
  });
  const studies = new Map<number, Study>();
  const summaries: AttemptSummary[] = [];
  for (const { participant, grades, ...row } of rows) {
    const { id, participantId, condition, task, period, status } = row;
    const [grade] = grades;
    const { studyId, versionNumber } = participant;
    const study = studies.get(versionNumber) ?? (await loadVersion(services, studyId, versionNumber)).study;
    studies.set(versionNumber, study);
    summaries.push({
      id,
      participantId,
      mode: participant.mode,
      condition,
      conditionLabel: study.conditions[condition]?.label ?? condition,
      exclusion: fromJson<string>(participant.exclusionJson),
      task,
      period,
      status,
      openedAt: Number(row.openedAt),
      closedAt: row.closedAt?.getTime() ?? null,
      score: grade ? { passed: grade.passed ?? 0, total: grade.total ?? 0 } : null,
      labels: row.labels.length,
    });
  }
  return summaries;
}
