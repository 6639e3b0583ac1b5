import type { Participant, Transaction } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import type { Answer, Question } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import { questionsFor } from "@/lib/definitions/study/shown-questions";
import { parseStage, questionsAt, stageIndex } from "@/lib/participant/protocol/stages";
import { attemptsOf } from "./attempts-of";

/** The questions of a stage that apply to this participant, with their rules. Null if it is no survey. */
export async function questionsToAsk(
  { tx, study, participant }: { tx: Transaction; study: Study; participant: Participant },
  stage: string,
): Promise<Question[] | null> {
  const questions = questionsAt(study, stage);
  if (!questions?.some(({ showIf }) => showIf)) return questions;

  const { period, position } = parseStage(stage);
  const opened = (await attemptsOf(tx, participant.id)).filter(({ openedAt }) => openedAt !== null);
  const justEnded = opened.filter(
    (attempt) => attempt.period === period && (position ?? attempt.position) === attempt.position,
  );
  const answers = await tx.answer.findMany({ where: { participantId: participant.id } });
  const place = (row: { stage: string }): number =>
    stageIndex(study, participant.mode, row.stage) * 1e6 + (parseStage(row.stage).position ?? 0);
  answers.sort((a, b) => place(a) - place(b));
  return questionsFor(questions, {
    arm: participant.arm,
    about: justEnded.length > 0 ? justEnded : opened,
    earlier: new Map(answers.map(({ question, valueJson }) => [question, fromJson<Answer>(valueJson)])),
  });
}
