import type { Services } from "@/lib/base/services/services";
import { participantCaps } from "@/lib/definitions/study/participant-caps";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { OpenAssistant } from "./open-assistant";

export interface Reservation {
  /** Replaces the tokens that were held with those that were used. */
  settle(tokens: number): Promise<void>;
}

/**
 * Counts a call against the caps before it is made, or says which cap refuses it. Each check and its increment
 * are one statement, so simultaneous calls on any number of instances cannot pass a cap together.
 */
export async function reserveCall(
  services: Services,
  { participant, limits }: OpenAssistant,
  { tokens, free }: { tokens: number; free: boolean },
): Promise<Reservation | string> {
  const { db } = services;
  const spend = (calls: number, amount: number) => ({
    modelCalls: { increment: calls },
    modelTokens: { increment: amount },
  });
  const under = (calls: number, most: number) => ({
    modelCalls: { lt: calls },
    modelTokens: { lte: most - tokens },
  });
  const own = { id: participant.id };
  const shared = { id: participant.studyId };

  // The budget is shared by every version, so raising it must help those who started earlier.
  const latest = (await loadVersion(services, participant.studyId)).study.limits;
  const caps = participantCaps(limits, latest);

  const forParticipant = await db.participant.updateMany({
    where: { ...own, ...under(caps.calls, caps.tokens) },
    data: spend(1, tokens),
  });
  if (forParticipant.count === 0) return "The cap on calls or tokens for one participant was reached.";

  if (!free) {
    const forStudy = await db.study.updateMany({
      where: { ...shared, ...under(latest.callsPerStudy, latest.tokensPerStudy) },
      data: spend(1, tokens),
    });
    if (forStudy.count === 0) {
      await db.participant.updateMany({ where: own, data: spend(-1, -tokens) });
      return "The cap on calls or tokens for the study was reached.";
    }
  }
  return {
    async settle(used) {
      await db.participant.updateMany({ where: own, data: spend(0, used - tokens) });
      if (!free) await db.study.updateMany({ where: shared, data: spend(0, used - tokens) });
    },
  };
}
