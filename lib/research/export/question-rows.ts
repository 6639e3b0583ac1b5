import { allQuestions } from "@/lib/definitions/study/numeric-outcomes";
import { isBattery, itemsOf, quizOf, reversedItems } from "@/lib/definitions/study/schema/items";
import type { Battery, Item, Question, ShowIf } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type Translate, translator } from "@/lib/definitions/texts/texts";

type QuestionRow = [id: string, text: string, answers: string];

/** For the codebook: each value that the `question` column of answers.csv can have. */
export function questionRows(study: Study): QuestionRow[] {
  const t = translator(study);
  const optIns = Object.entries(study.optIns).map(([id, text]): QuestionRow => [id, text, "opt-in: yes; no"]);
  const rows = [...optIns, ...allQuestions(study).flatMap((question) => rowsOf(question, t))];
  return [...new Map(rows.map((row) => [row[0], row])).values()];
}

function rowsOf(question: Question, t: Translate): QuestionRow[] {
  const shown = question.showIf ? `. Asked only if ${describeShowIf(question.showIf)}` : "";
  const reversed = isBattery(question) ? reversedItems(question) : [];
  const items = itemsOf(question, t).map((item): QuestionRow => {
    const text = question.type === "grid" ? `${question.text} ${item.text}` : item.text;
    return [
      item.id,
      text,
      `${answersOf(item)}${reversed.includes(item.id) ? ". Reversed in the total" : ""}${shown}`,
    ];
  });
  if (isBattery(question)) return [...items, ...totalRow(question)];
  const quiz = quizOf(question);
  return quiz ? [...items, [quiz, "A quiz.", "total: the percentage correct of the questions shown"]] : items;
}

function answersOf(item: Item): string {
  let answers: string = item.type;
  if ("options" in item) answers += `${item.shuffle ? ", shuffled" : ""}: ${item.options.join("; ")}`;
  if (item.type === "scale" || item.type === "slider") {
    const end = (point: number, label?: string): string => (label ? `${point} (${label})` : `${point}`);
    answers += `: ${end(item.min, item.minLabel)} to ${end(item.max, item.maxLabel)}`;
  }
  return item.correct ? `${answers}. Correct, in ${quizOf(item)}: ${item.correct.join("; ")}` : answers;
}

function totalRow(battery: Battery): QuestionRow[] {
  const { id } = battery;
  if (battery.type === "sus")
    return [[id, "System Usability Scale (Brooke, 1996).", "total: 0 to 100, by its standard scoring"]];
  if (battery.type === "nasa-tlx")
    return [[id, "Raw NASA-TLX (Hart and Staveland, 1988).", "total: the unweighted mean of its six items"]];
  return battery.total ? [[id, battery.text, `total: the ${battery.total} of its rows`]] : [];
}

function describeShowIf({ arms, conditions, question, oneOf, min, max }: ShowIf): string {
  return [
    arms && `the arm is ${arms.join(" or ")}`,
    conditions && `the condition is ${conditions.join(" or ")}`,
    oneOf && `${question} is ${oneOf.join(" or ")}`,
    min !== undefined && `${question} is at least ${min}`,
    max !== undefined && `${question} is at most ${max}`,
  ]
    .filter(Boolean)
    .join(" and ");
}
