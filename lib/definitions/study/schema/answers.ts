import { pageLanguage, t as pageText, type Translate } from "@/lib/definitions/texts/texts";
import type { Answer, AnswerRule, Item, Question } from "./question";

export function isBlank(answer: Answer | undefined): boolean {
  return answer === undefined || String(answer).trim() === "";
}

/** Text that is not clearly one number, such as "2-3" or "1,000", stays text, so that it is refused and not lost. */
export function typedNumber(text: string, language = pageLanguage()): number | string {
  // Where the comma is the decimal mark, it is "1.000" that could mean two things.
  const usesComma = (0.5).toLocaleString(language).includes(",");
  const plain = text
    .replace(/[.,]/g, (mark) => (usesComma === (mark === ".") ? "," : "."))
    .replace(/[\uff0b-\uff19]/g, (wide) => wide.normalize("NFKC"))
    .replace("\u2212", "-")
    .trim();
  const number = Number(plain.replace(/,(?=\d{1,2}$)/, "."));
  return /^[+-]?[\d.,]+$/.test(plain) && Number.isFinite(number) ? number : text;
}

/** What the participant has to correct, or null if the answer is acceptable. */
export function answerProblem(
  question: Item,
  answer: Answer | undefined,
  t: Translate = pageText,
): string | null {
  if (isBlank(answer)) return question.required ? t("answer.required") : null;
  switch (question.type) {
    case "text":
      return typeof answer === "string" ? null : t("answer.text");
    case "single":
      return typeof answer === "string" && question.options.includes(answer) ? null : t("answer.single");
    case "multiple":
      return Array.isArray(answer) &&
        question.options.filter((option) => answer.includes(option)).length === answer.length
        ? null
        : t("answer.multiple");
    case "ranking":
      return Array.isArray(answer) &&
        answer.length === question.options.length &&
        question.options.every((option) => answer.includes(option))
        ? null
        : t("answer.ranking");
    case "scale":
    case "slider":
    case "number": {
      const { min = -Infinity, max = Infinity } = question;
      if (typeof answer !== "number") return t("answer.number");
      if (question.type === "scale" && !Number.isInteger(answer)) return t("answer.scale");
      if (question.type === "slider" && !isWhole((answer - min) / question.step)) return t("answer.scale");
      if (answer < min) return t("answer.min", { min });
      return answer > max ? t("answer.max", { max }) : null;
    }
  }
}

function isWhole(steps: number): boolean {
  return Math.abs(steps - Math.round(steps)) < 1e-6;
}

/** Typed answers match whatever their letter case. No answer passes no rule. */
export function passes({ oneOf, min, max }: AnswerRule, answer: Answer | undefined): boolean {
  if (isBlank(answer)) return false;
  const plain = (text: unknown): string => String(text).trim().toLowerCase();
  const given = [answer].flat().map(plain);
  return (
    (oneOf?.some((accepted) => given.includes(plain(accepted))) ?? true) &&
    (min === undefined || Number(answer) >= min) &&
    (max === undefined || Number(answer) <= max)
  );
}

/** A question as the browser may see it, without the answers that pass. */
export function withoutRules(question: Question): Question {
  const secrets = { screen: undefined, attentionCheck: undefined, correct: undefined, quiz: undefined };
  return question.type === "grid"
    ? { ...question, reversed: [], total: undefined }
    : { ...question, ...secrets };
}
