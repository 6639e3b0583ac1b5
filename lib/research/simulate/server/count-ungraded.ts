import type { Services } from "@/lib/base/services/services";

/** Bots' grades that are on their first try. One that keeps failing must not hold up a simulation. */
export function countUngraded({ db }: Services, studyId: string): Promise<number> {
  return db.grade.count({
    where: {
      attempt: { participant: { studyId, mode: "bot" } },
      OR: [
        { status: "queued", tries: 0 },
        { status: "running", tries: 1 },
      ],
    },
  });
}
