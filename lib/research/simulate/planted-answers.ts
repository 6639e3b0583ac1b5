import { isBattery, itemsOf, quizOf, reversedItems, totalRange } from "@/lib/definitions/study/schema/items";
import type { Answer, Item, Question } from "@/lib/definitions/study/schema/question";
import { pointAt, quizAnswer } from "./answers";
import type { Dice } from "./dice";

/** As a share of the range: how far a bot's answers stray from its group's. */
const SCATTER = 0.12;
/** The range of a number that has no bounds is at least this wide. */
const OPEN_RANGE = 40;

/** How far from the middle of its range one bot's outcome is to lie. Null if no effect concerns the outcome. */
export type ShiftOf = (outcome: string) => number | null;

interface Planting {
  inTurn(key: string, share: number): boolean;
  shiftOf: ShiftOf;
  dice: Dice;
}

/** Answers to those items that an effect concerns. */
export function plantedAnswers(questions: Question[], planting: Planting): Record<string, Answer> {
  const mood = planting.dice.between(-SCATTER, SCATTER);
  const entries = questions.flatMap((question) =>
    itemsOf(question).flatMap((item) => {
      const answer = plantedAnswer(question, item, mood, planting);
      return answer === null ? [] : [[item.id, answer] as const];
    }),
  );
  return Object.fromEntries(entries);
}

function plantedAnswer(question: Question, item: Item, mood: number, planting: Planting): Answer | null {
  const { inTurn, shiftOf, dice } = planting;
  const quiz = quizOf(item);
  if (quiz !== null) {
    const points = shiftOf(quiz);
    if (points === null) return null;
    return quizAnswer(item, inTurn(quiz, 0.5 + points / 100), dice);
  }
  if (item.type !== "scale" && item.type !== "slider" && item.type !== "number") return null;
  const middle = 0.5 + mood + dice.between(-SCATTER, SCATTER);
  const own = shiftOf(item.id);
  if (own !== null) {
    const width = Math.max(OPEN_RANGE, 4 * Math.abs(own));
    const min = item.min ?? (item.max === undefined ? 0 : item.max - width);
    const max = item.max ?? min + width;
    return pointAt({ ...item, min, max }, middle + own / (max - min));
  }
  if (!isBattery(question)) return null;
  const [shift, range] = [shiftOf(question.id), totalRange(question)];
  if (shift === null || range === null) return null;
  const share = middle + shift / (range.max - range.min);
  return pointAt(item, reversedItems(question).includes(item.id) ? 1 - share : share);
}
