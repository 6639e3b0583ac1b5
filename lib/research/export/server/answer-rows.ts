import type { Answer as StoredAnswer } from "@/lib/base/db/database";
import { fromJson } from "@/lib/base/db/json";
import { itemsOf } from "@/lib/definitions/study/schema/items";
import type { Answer, Question } from "@/lib/definitions/study/schema/question";
import { isCorrect, totalsOf } from "@/lib/definitions/study/scoring";
import { CONSENT_STAGE, parseStage, questionsAt } from "@/lib/participant/protocol/stages";
import type { Row } from "../tables";
import { marksOf } from "./attempt-rows";
import type { ParticipantRecord } from "./read-participants";

type AnswerRow = Row<"answers">;

/** Scores are worked out here, from the stored answers and the participant's version. */
export function answerRows(participant: ParticipantRecord): AnswerRow[] {
  const stages = [...new Set(participant.answers.map(({ stage }) => stage))];
  return stages.flatMap((stage) =>
    stageRows(
      participant,
      participant.answers.filter((answer) => answer.stage === stage),
    ),
  );
}

export function optInsOf({ answers }: ParticipantRecord): string[] {
  return answers.flatMap(({ stage, question, valueJson }) =>
    stage === CONSENT_STAGE && fromJson<Answer>(valueJson) === "yes" ? question : [],
  );
}

function stageRows(participant: ParticipantRecord, stored: StoredAnswer[]): AnswerRow[] {
  const [first] = stored;
  if (!first) return [];
  const { stage, period, condition, answeredAt } = first;
  const questions = questionsAt(participant.version.study, stage) ?? [];
  const { position } = parseStage(stage);
  const attempt = participant.attempts.find((each) => each.period === period && each.position === position);
  const answered = participant.events.filter((event) => event.type === "answered");
  const orders = new Map(Object.entries(answered.find((event) => event.stage === stage)?.optionOrders ?? {}));
  const row = (question: string, value: Answer, type: AnswerRow["type"]): AnswerRow => ({
    participant_id: participant.id,
    question,
    answer: Array.isArray(value) ? JSON.stringify(value) : value,
    period,
    condition,
    ...marksOf(participant),
    stage,
    type,
    number: typeof value === "number" ? value : null,
    attention_passed: null,
    answered_at: answeredAt.toISOString(),
    task: attempt?.task ?? null,
    correct: null,
    attempt_id: attempt?.id ?? null,
    option_order: orders.has(question) ? JSON.stringify(orders.get(question)) : null,
  });

  const items = questions.flatMap((question) => itemsOf(question).map((item) => ({ item, question })));
  const answers = stored.map(({ question: id, valueJson, attentionPassed }) => {
    const value = fromJson<Answer>(valueJson);
    const asked = items.find(({ item }) => item.id === id);
    const type = stage === CONSENT_STAGE ? "opt_in" : asked ? typeOfItems(asked.question) : null;
    const correct = asked ? isCorrect(asked.item, value) : null;
    return { ...row(id, value, type), attention_passed: attentionPassed, correct };
  });
  const values = new Map(stored.map(({ question, valueJson }) => [question, fromJson<Answer>(valueJson)]));
  return [...answers, ...[...totalsOf(questions, values)].map(([id, total]) => row(id, total, "total"))];
}

function typeOfItems({ type }: Question): AnswerRow["type"] {
  if (type === "sus") return "grid";
  return type === "nasa-tlx" ? "slider" : type;
}
