import { isBattery, itemsOf, quizOf, totalRange } from "./schema/items";
import type { Item, Question } from "./schema/question";
import type { Study } from "./schema/study";

export interface NumericOutcome {
  /** Its `question` in answers.csv. */
  id: string;
  label: string;
  kind: "quiz" | "scale" | "question";
  min?: number;
  max?: number;
}

const INSTRUMENT_NAMES = { "nasa-tlx": "Raw NASA-TLX", sus: "System Usability Scale" };

/** In the order in which they are asked. A question that follows several periods is there each time. */
export function allQuestions(study: Study): Question[] {
  return [...study.screening, ...questionsAfterAssignment(study)];
}

/** Each quiz, scale and numeric question once. Screening comes before assignment, so it has no outcomes. */
export function numericOutcomes(study: Study): NumericOutcome[] {
  const outcomes = questionsAfterAssignment(study).flatMap(outcomesOf);
  return outcomes.filter(({ id }, index) => outcomes.findIndex((other) => other.id === id) === index);
}

function questionsAfterAssignment({ periods, survey }: Study): Question[] {
  return [...periods.flatMap((period) => [...period.taskSurvey, ...period.survey]), ...survey];
}

function outcomesOf(question: Question): NumericOutcome[] {
  // The items of the SUS have no meaning on their own.
  const items = question.type === "sus" ? [] : itemsOf(question).flatMap(outcomeOfItem);
  if (!isBattery(question)) return items;
  const range = totalRange(question);
  const label = question.type === "grid" ? question.text : INSTRUMENT_NAMES[question.type];
  return range ? [{ id: question.id, label, kind: "scale", ...range }, ...items] : items;
}

function outcomeOfItem(item: Item): NumericOutcome[] {
  const quiz = quizOf(item);
  if (quiz !== null) {
    return [{ id: quiz, label: quiz === "quiz" ? "Quiz" : `Quiz "${quiz}"`, kind: "quiz", min: 0, max: 100 }];
  }
  if (item.attentionCheck || (item.type !== "scale" && item.type !== "number" && item.type !== "slider"))
    return [];
  return [{ id: item.id, label: item.text, kind: "question", min: item.min, max: item.max }];
}
