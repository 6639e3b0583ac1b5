import { isBattery, itemsOf, quizOf, totalRange } from "./schema/items";
import type { Period } from "./schema/period";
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
  return outcomesIn(questionsAfterAssignment(study));
}

export function outcomesIn(questions: Question[]): NumericOutcome[] {
  const outcomes = questions.flatMap(outcomesOf);
  return outcomes.filter(({ id }, index) => outcomes.findIndex((other) => other.id === id) === index);
}

/** What a test period measures by questions: its quizzes, or in a stage that has neither those nor tasks, its ratings. */
export function testedOutcomes({ role, minutes, taskSurvey, survey }: Period): NumericOutcome[] {
  const outcomes = role === "test" ? outcomesIn([...taskSurvey, ...survey]) : [];
  const kinds = minutes === undefined ? ["quiz", "scale", "question"] : ["quiz"];
  const leading = kinds.find((kind) => outcomes.some((outcome) => outcome.kind === kind));
  return outcomes.filter(({ kind }) => kind === leading);
}

/** Whether a period's answers can have this `question` in answers.csv. */
export function asksIn({ taskSurvey, survey }: Period, id: string): boolean {
  return [...taskSurvey, ...survey].some(
    (question) =>
      question.id === id || itemsOf(question).some((item) => item.id === id || quizOf(item) === id),
  );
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
