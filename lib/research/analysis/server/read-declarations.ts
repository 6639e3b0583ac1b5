import type { Services } from "@/lib/base/services/services";
import { declarationSchema } from "@/lib/definitions/study/schema/analysis";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { DeclarationHistory } from "../data/declaration";

/** `exported` is the newest version that the reported participants took. */
export async function readDeclarations(
  services: Services,
  studyId: string,
  exported: number | undefined,
): Promise<DeclarationHistory> {
  const { db } = services;
  const describe = async (wanted?: number): Promise<DeclarationHistory["newest"]> => {
    const { number, study } = await loadVersion(services, studyId, wanted);
    const { createdAt } = await db.version.findUniqueOrThrow({
      where: { studyId_number: { studyId, number } },
      select: { createdAt: true },
    });
    return {
      version: number,
      savedAt: createdAt.toISOString(),
      declared: declarationSchema.parse(study.analysis),
    };
  };
  const first = await db.participant.findFirst({
    where: { studyId, mode: "live" },
    orderBy: [{ createdAt: "asc" }, { versionNumber: "asc" }],
    select: { versionNumber: true, createdAt: true },
  });
  return {
    exported: await describe(exported),
    newest: await describe(),
    firstLive: first && {
      ...(await describe(first.versionNumber)),
      consentedAt: first.createdAt.toISOString(),
    },
  };
}
