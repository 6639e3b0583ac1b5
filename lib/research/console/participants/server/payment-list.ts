import type { Services } from "@/lib/base/services/services";
import { audit } from "@/lib/definitions/study/server/audit";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { recruitmentIdOf } from "@/lib/participant/progress/server/recruitment-id";
import { completionCodeOf } from "@/lib/participant/progress/server/view-session";
import { FULL_STAGE } from "@/lib/participant/protocol/stages";
import type { Cell } from "@/lib/research/export/csv";
import { findStudy } from "../../shared/server/find-study";

/**
 * Whom to pay or credit among the live participants. It has no pseudonyms and no times of day, so that whoever
 * makes the payments cannot look a person up in the export.
 */
export async function paymentList(services: Services, studyId: string): Promise<Cell[][]> {
  const { db } = services;
  await findStudy(db, studyId);
  const participants = await db.participant.findMany({
    where: { studyId, mode: "live" },
    include: { recruitment: true, invitation: { select: { label: true } } },
    orderBy: [{ recruitment: { externalId: "asc" } }, { secret: "asc" }],
  });
  const numbers = [...new Set(participants.map(({ versionNumber }) => versionNumber))];
  const versions = await Promise.all(numbers.map((number) => loadVersion(services, studyId, number)));
  const rows = participants.map((participant) => {
    const { status, stage, versionNumber } = participant;
    const study = versions[numbers.indexOf(versionNumber)]?.study;
    const code = study && status === "completed" ? completionCodeOf(study, participant) : null;
    return [recruitmentIdOf(participant), stage === FULL_STAGE ? "no_place" : status, code];
  });
  await audit(db, { time: services.now(), action: "payment_list_downloaded", studyId });
  return [["recruitment_id", "outcome", "completion_code"], ...rows];
}
