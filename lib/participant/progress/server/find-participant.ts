import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";

export async function findParticipant({ db }: Services, id: string): Promise<Participant> {
  const participant = await db.participant.findUnique({ where: { id } });
  if (!participant) throw new AppError("not_found", `There is no participant "${id}".`);
  return participant;
}
