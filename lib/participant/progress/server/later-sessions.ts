import { AppError } from "@/lib/base/shared/errors";
import { translator, WORDED } from "@/lib/definitions/texts/texts";
import type { Change } from "./change-participant";
import { endPart, enterNextStage } from "./transitions";

/** The delay is part of the design, so no request can shorten it. */
export async function openSession(change: Change): Promise<void> {
  if (change.time < Number(change.participant.opensAt))
    throw new AppError("forbidden", translator(change.study)("session.notYet"), WORDED);
  await enterNextStage(change);
}

export async function endIfWindowMissed(change: Change): Promise<void> {
  const { status, returnBy } = change.participant;
  if (status === "active" && returnBy !== null && returnBy.getTime() <= change.time)
    await endPart(change, "dropped_out");
}
