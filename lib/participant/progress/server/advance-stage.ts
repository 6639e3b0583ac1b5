import type { Participant } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { answerProblem, isBlank, passes } from "@/lib/definitions/study/schema/answers";
import type { Question } from "@/lib/definitions/study/schema/question";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import type { AdvanceRequest } from "@/lib/participant/protocol/requests";
import { parseStage, questionsAt } from "@/lib/participant/protocol/stages";
import { act } from "./act";
import type { Change } from "./change-participant";
import { givePlace } from "./give-place";
import { endPart, enterNextStage, startPeriod } from "./transitions";

export async function advanceStage(
  services: Services,
  known: Participant,
  request: AdvanceRequest,
): Promise<Participant> {
  const { recruitment: places } = (await loadVersion(services, known.studyId)).study;
  return act(services, known, request.stream, async (change) => {
    const { stage } = change.participant;
    if (stage !== request.stage) return;
    const { kind } = parseStage(stage);
    if (kind === "instructions") return startPeriod(change);
    if (kind === "finish") return finish(change, request);
    const questions = questionsAt(change.study, stage);
    if (!questions)
      throw new AppError("forbidden", "A period ends when its tasks are done or its time is up.");

    const answers = new Map(Object.entries(request.answers));
    await storeAnswers(change, questions, answers);
    if (questions.some(({ id, screen }) => screen && !passes(screen, answers.get(id)))) {
      return endPart(change, "screened_out");
    }
    return kind === "screening" ? givePlace(change, places) : enterNextStage(change);
  });
}

async function storeAnswers(
  { tx, participant, time, log }: Change,
  questions: Question[],
  answers: Map<string, AdvanceRequest["answers"][string]>,
): Promise<void> {
  for (const question of questions) {
    const problem = answerProblem(question, answers.get(question.id));
    if (problem) throw new AppError("invalid", `${question.text} ${problem}`);
  }
  const { id: participantId, stage } = participant;
  const { period } = parseStage(stage);
  const attempt = period === null ? null : await tx.attempt.findFirst({ where: { participantId, period } });
  const given = questions.flatMap((question) => {
    const answer = answers.get(question.id) ?? "";
    // A skipped attention check is a failed one, so it gets a row too.
    return isBlank(answer) && !question.attentionCheck ? [] : [{ question, answer }];
  });
  await tx.answer.createMany({
    data: given.map(({ question, answer }) => ({
      participantId,
      stage,
      question: question.id,
      period,
      condition: attempt?.condition,
      valueJson: toJson(answer),
      attentionPassed: question.attentionCheck && passes(question.attentionCheck, answer),
      answeredAt: new Date(time),
    })),
  });
  log({
    type: "answered",
    stage,
    answers: Object.fromEntries(given.map(({ question, answer }) => [question.id, answer])),
  });
}

/** The completion code follows only once every event that the page has made is stored. */
async function finish(change: Change, { stream, eventCount }: AdvanceRequest): Promise<void> {
  const stored = await change.tx.event.count({
    where: { participantId: change.participant.id, stream, seq: { lt: eventCount } },
  });
  if (eventCount === undefined || stored < eventCount) {
    throw new AppError("conflict", "Some of your work has not reached the server yet.");
  }
  await endPart(change, "completed");
}
