import type { Participant } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { passes } from "@/lib/definitions/study/schema/answers";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { AdvanceRequest } from "@/lib/participant/protocol/requests";
import { parseStage } from "@/lib/participant/protocol/stages";
import { act } from "./act";
import type { Change } from "./change-participant";
import { givePlace } from "./give-place";
import { openSession } from "./later-sessions";
import { questionsToAsk } from "./questions-to-ask";
import { storeAnswers } from "./store-answers";
import { endPart, enterNextStage, pauseBeforeNextTask, startPeriod } from "./transitions";

export async function advanceStage(
  services: Services,
  known: Participant,
  request: AdvanceRequest,
): Promise<Participant> {
  const { recruitment: places } = (await loadVersion(services, known.studyId)).study;
  return act(services, known, request.stream, async (change) => {
    const { stage } = change.participant;
    if (stage !== request.stage) return;
    const { kind, period, position } = parseStage(stage);
    if (kind === "instructions") return startPeriod(change);
    if (kind === "reading") return enterNextStage(change);
    if (kind === "wait") return openSession(change);
    if (kind === "finish") {
      await requireAllEvents(change, request);
      return period === null ? endPart(change, "completed") : enterNextStage(change);
    }
    const questions = await questionsToAsk(change, stage);
    if (!questions)
      throw new AppError("forbidden", "A period ends when its tasks are done or its time is up.");

    const answers = new Map(Object.entries(request.answers));
    const asked = await storeAnswers(change, questions, answers);
    if (asked.some(({ id, screen }) => screen && !passes(screen, answers.get(id)))) {
      return endPart(change, "screened_out");
    }
    if (kind === "screening") return givePlace(change, places);
    return position === null ? enterNextStage(change) : pauseBeforeNextTask(change);
  });
}

/** The completion code follows only once every event that the page has made is stored. */
async function requireAllEvents(change: Change, { stream, eventCount }: AdvanceRequest): Promise<void> {
  const stored = await change.tx.event.count({
    where: { participantId: change.participant.id, stream, seq: { lt: eventCount } },
  });
  if (eventCount === undefined || stored < eventCount) {
    throw new AppError("conflict", "Some of your work has not reached the server yet.");
  }
}
