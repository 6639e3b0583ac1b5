import { average, sum } from "@/lib/base/shared/arithmetic";
import { isBlank } from "./schema/answers";
import { isBattery, itemsOf, quizOf, reversedItems } from "./schema/items";
import type { Answer, Battery, Item, Question } from "./schema/question";

type Answers = ReadonlyMap<string, Answer>;

/** Null for an item with no right answer. A blank answer is wrong. */
export function isCorrect({ type, correct }: Item, answer: Answer | undefined): boolean | null {
  if (!correct) return null;
  if (isBlank(answer)) return false;
  const given = [answer].flat().map(String);
  switch (type) {
    case "ranking":
      return correct.every((option, place) => given[place] === option);
    case "multiple":
      return given.length === new Set(correct).size && correct.every((option) => given.includes(option));
    case "number":
      return correct.some((right) => Number(right) === answer);
    case "text": {
      const plain = (text: unknown): string => String(text).trim().replace(/\s+/g, " ").toLowerCase();
      return correct.some((right) => plain(right) === plain(answer));
    }
    default:
      return correct.includes(String(answer));
  }
}

/**
 * The score of each quiz and scale on one page. `answers` has every quiz question that was shown, even a skipped one,
 * so a hidden question counts neither for nor against.
 */
export function totalsOf(questions: Question[], answers: Answers): Map<string, number> {
  const totals = new Map<string, number>();
  const shown = questions.flatMap((question) => itemsOf(question)).filter(({ id }) => answers.has(id));
  for (const quiz of new Set(shown.flatMap((item) => quizOf(item) ?? []))) {
    const items = shown.filter((item) => quizOf(item) === quiz);
    const right = items.filter((item) => isCorrect(item, answers.get(item.id)));
    totals.set(quiz, (100 * right.length) / items.length);
  }
  for (const battery of questions.filter(isBattery)) {
    const total = scaleTotal(battery, answers);
    if (total !== null) totals.set(battery.id, total);
  }
  return totals;
}

/** A scale with an item missing has no total, because how to fill the gap is the analyst's choice. */
function scaleTotal(battery: Battery, answers: Answers): number | null {
  const reversed = reversedItems(battery);
  const mirror = battery.type === "grid" ? battery.min + battery.max : 6;
  const points: number[] = [];
  for (const { id } of itemsOf(battery)) {
    const answer = answers.get(id);
    if (typeof answer !== "number") return null;
    points.push(reversed.includes(id) ? mirror - answer : answer);
  }
  if (battery.type === "sus") return 2.5 * (sum(points) - points.length);
  if (battery.type === "nasa-tlx") return average(points);
  return battery.total ? { mean: average, sum }[battery.total](points) : null;
}
