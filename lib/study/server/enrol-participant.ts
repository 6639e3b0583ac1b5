import type { Services } from "@/lib/app/services";
import type { Participant } from "@/lib/db/database";
import { toJson } from "@/lib/db/json";
import { AppError } from "@/lib/errors";
import type { EnrolRequest } from "../requests";
import { admit, externalIdOf } from "./admit";
import { applyChange } from "./change-participant";
import { givePlace } from "./give-place";
import { loadVersion } from "./load-version";
import { lockStudy } from "./lock-study";
import { newParticipant } from "./new-participant";
import { enterStage } from "./transitions";

/** Records consent. The caller has checked that only a researcher asks for a bot. */
export async function enrolParticipant(services: Services, request: EnrolRequest): Promise<Participant> {
  const { study, number } = await loadVersion(services, request.study);
  const read =
    request.version === undefined ? study : (await loadVersion(services, study.id, request.version)).study;
  if (read.consent !== study.consent) {
    throw new AppError(
      "conflict",
      "The consent form changed while you were reading. Please reload the page.",
    );
  }
  return services.db.$transaction(async (tx) => {
    await lockStudy(tx, study.id);
    const repeated = await tx.participant.findUnique({ where: { enrolKey: request.key } });
    if (repeated) return repeated;

    const admission = request.bot
      ? null
      : await admit(tx, { study, parameters: request.parameters, env: services.env });
    const mode = admission?.mode ?? "bot";
    const participant = await tx.participant.create({
      data: {
        ...newParticipant(services, { studyId: study.id, versionNumber: number, mode }),
        enrolKey: request.key,
        rehearsal: request.bot?.rehearsal,
        rehearsalOnly: request.bot?.rehearsal,
      },
    });
    const participantId = participant.id;
    if (admission) {
      const { identity, invitation } = admission;
      if (identity.id !== null || Object.keys(identity.kept).length > 0) {
        const recruited = { externalId: externalIdOf(identity), parametersJson: toJson(identity.kept) };
        await tx.recruitment.create({ data: { participantId, studyId: study.id, mode, ...recruited } });
      }
      if (invitation) await tx.invitation.update({ where: { token: invitation }, data: { participantId } });
    }
    return applyChange({ tx, services, study, participant }, async (change) => {
      change.log({ type: "consented", version: number });
      if (study.screening.length > 0) enterStage(change, "screening");
      else await givePlace(change, study.recruitment);
    });
  });
}
