import type { Services } from "@/lib/base/services/services";
import { loadVersion, taskOf } from "@/lib/definitions/study/server/load-version";
import { gradeAlike, type TaskScores } from "../task-scores";

export async function readTaskScores(
  services: Services,
  { study: studyId, task }: { study: string; task: string },
): Promise<TaskScores> {
  const current = taskOf(await loadVersion(services, studyId), task);
  const attempts = await services.db.attempt.findMany({
    where: { task, closedAt: { not: null }, participant: { studyId } },
    orderBy: [{ closedAt: "asc" }, { id: "asc" }],
    select: {
      id: true,
      participant: { select: { id: true, mode: true } },
      grades: {
        orderBy: { id: "asc" },
        select: { reason: true, status: true, versionNumber: true, passed: true, total: true },
      },
    },
  });
  const newest = attempts.flatMap(({ grades }) => grades.slice(-1));
  const outdatedVersions = new Set<number>();
  for (const number of new Set(newest.map(({ versionNumber }) => versionNumber))) {
    const { tasks } = await loadVersion(services, studyId, number);
    if (!gradeAlike(tasks[task], current)) outdatedVersions.add(number);
  }

  const changed = attempts.flatMap(({ id, participant, grades }) => {
    const done = grades.filter(({ status }) => status === "done");
    const moved = done.some(({ reason, passed, total }, index) => {
      const before = done[index - 1];
      return reason === "regrade" && before && (before.passed !== passed || before.total !== total);
    });
    const scores = done.map(({ versionNumber, passed, total }) => ({
      version: versionNumber,
      passed: passed ?? 0,
      total: total ?? 0,
    }));
    return moved ? [{ attempt: id, participant: participant.id, mode: participant.mode, scores }] : [];
  });
  return {
    attempts: attempts.length,
    outdated: newest.filter(({ versionNumber }) => outdatedVersions.has(versionNumber)).length,
    waiting: newest.filter(({ status }) => status === "queued" || status === "running").length,
    failed: newest.filter(({ status }) => status === "failed").length,
    changed,
  };
}
