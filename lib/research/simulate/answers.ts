import { answerProblem, passes } from "@/lib/definitions/study/schema/answers";
import { itemsOf } from "@/lib/definitions/study/schema/items";
import type { Answer, Item, Question } from "@/lib/definitions/study/schema/question";
import { isCorrect } from "@/lib/definitions/study/scoring";
import type { Dice } from "./dice";
import type { Traits } from "./traits";

const REMARKS = [
  "Some of the help came at the right moment, and some broke my train of thought.",
  "Mostly fine.",
  'I used the chat for syntax, and little else. "Explain code" I could do without.',
  "Two things:\nshorter explanations, and more tests.",
  "Nothing comes to mind.",
].map((remark) => `[bot] ${remark}`);

/** Enough to find a wrong answer, if there is one. */
const GUESSES = 20;

/** Answers that the server accepts. They depend on the bot alone, never on its arm or the question's id. */
export function answerSurvey(questions: Question[], traits: Traits, dice: Dice): Record<string, Answer> {
  return Object.fromEntries(
    questions
      .flatMap((question) => itemsOf(question))
      .filter(
        ({ required, screen, attentionCheck }) => required || screen || attentionCheck || dice.chance(0.5),
      )
      .map((question) => [question.id, answer(question, traits, dice)]),
  );
}

function answer(question: Item, traits: Traits, dice: Dice): Answer {
  if (question.correct) return quizAnswer(question, dice.chance(traits.mood), dice);
  const usual = usualAnswer(question, traits, dice);
  const rule = question.screen ?? question.attentionCheck;
  if (!rule) return usual;
  const shouldPass = question.screen ? traits.eligible : traits.attentive;
  const named = [...(rule.oneOf ?? []), ...[rule.min, rule.max].flatMap(andNeighbours)];
  const others =
    "options" in question ? question.options : "min" in question ? [question.min, question.max] : [];
  const candidates = [...others, ...named].flatMap((value) =>
    value === undefined ? [] : [asAnswer(question, value)],
  );
  return (
    [usual, ...candidates].find(
      (candidate) => answerProblem(question, candidate) === null && passes(rule, candidate) === shouldPass,
    ) ?? usual
  );
}

function andNeighbours(bound: number | undefined): number[] {
  return bound === undefined ? [] : [bound, bound - 1, bound + 1];
}

function asAnswer({ type }: Item, value: string | number): Answer {
  if (type === "scale" || type === "number" || type === "slider") return Number(value);
  return type === "multiple" ? [String(value)] : String(value);
}

function usualAnswer(question: Item, { mood }: Pick<Traits, "mood">, dice: Dice): Answer {
  switch (question.type) {
    case "text":
      return dice.pick(REMARKS);
    case "single":
      return dice.pick(question.options);
    case "multiple": {
      const first = dice.pick(question.options);
      return question.options.filter((option) => option === first || dice.chance(0.3));
    }
    case "ranking":
      return dice.shuffle(question.options);
    case "scale":
    case "slider":
    case "number":
      return pointAt(question, mood + dice.between(-0.3, 0.3));
  }
}

/** The acceptable number nearest to this share of the way up a question's range. */
export function pointAt(
  question: Extract<Item, { type: "scale" | "slider" | "number" }>,
  share: number,
): number {
  const min = question.min ?? Math.min(0, (question.max ?? 0) - 1);
  const max = question.max ?? min + 40;
  const exact = min + (max - min) * share;
  const drawn =
    question.type === "slider"
      ? Number((min + Math.round((exact - min) / question.step) * question.step).toPrecision(12))
      : Math.round(exact);
  return Math.min(max, Math.max(min, drawn));
}

export function quizAnswer(question: Item, isRight: boolean, dice: Dice): Answer {
  const { type, correct = [] } = question;
  const right = type === "multiple" || type === "ranking" ? correct : asAnswer(question, correct[0] ?? "");
  if (isRight && answerProblem(question, right) === null) return right;
  const guesses = Array.from({ length: GUESSES }, () => usualAnswer(question, { mood: 0.5 }, dice));
  return guesses.find((guess) => !isCorrect(question, guess)) ?? right;
}
