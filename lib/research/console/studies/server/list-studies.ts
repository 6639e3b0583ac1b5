import type { Services } from "@/lib/base/services/services";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { StudySummary } from "../study-summary";

export async function listStudies(services: Services): Promise<StudySummary[]> {
  const rows = await services.db.study.findMany({ orderBy: [{ createdAt: "desc" }, { id: "asc" }] });
  const counts = await services.db.participant.groupBy({ by: ["studyId", "mode"], _count: true });
  return Promise.all(
    rows.map(async ({ id, status, latestVersion }) => {
      const { title, description } = (await loadVersion(services, id, latestVersion)).study;
      const byMode = counts.flatMap((count) => (count.studyId === id ? [[count.mode, count._count]] : []));
      return {
        id,
        title,
        description,
        status,
        version: latestVersion,
        participants: Object.fromEntries(byMode),
      };
    }),
  );
}
