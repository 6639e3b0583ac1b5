import { answerProblem, passes } from "./answers";
import { isBattery } from "./items";
import type { Mismatch } from "./mismatch";
import type { Answer, AnswerRule, Item, Question } from "./question";
import type { Study } from "./study";
import { surveysOf } from "./survey-problems";

const RULE_NAMES = { screen: "screening rule", attentionCheck: "attention check" };

export interface PlacedQuestion {
  question: Question;
  path: Mismatch["path"];
}

export function questionsOf(study: Study): PlacedQuestion[] {
  return surveysOf(study).flatMap(({ questions, path }) =>
    questions.map((question, index) => ({ question, path: [...path, index] })),
  );
}

/** Batteries have no rules. */
function simpleQuestionsOf(study: Study): { question: Item; path: Mismatch["path"] }[] {
  return questionsOf(study).flatMap(({ question, path }) => (isBattery(question) ? [] : { question, path }));
}

/** Rules that cannot do their job. They stop a save, but a version that was stored with one still runs. */
export function* answerRuleProblems(study: Study): Iterable<Mismatch> {
  for (const { question, path } of simpleQuestionsOf(study)) {
    for (const kind of ["screen", "attentionCheck"] as const) {
      const rule = question[kind];
      if (!rule) continue;
      const name = `the ${RULE_NAMES[kind]} of "${question.id}"`;
      const setting = (["oneOf", "min", "max"] as const).find((key) => rule[key] !== undefined);
      if (!setting) {
        const isNumeric = ["scale", "number", "slider"].includes(question.type);
        yield {
          path: [...path, kind, isNumeric ? "min" : "oneOf"],
          message: `${name} is empty. Choose which answers pass, or remove it`,
        };
      } else if (!answersToTry(question, rule).some((answer) => passes(rule, answer))) {
        yield { path: [...path, kind, setting], message: `no possible answer passes ${name}` };
      }
    }
  }
}

/** Screening rules that work, but probably not as the researcher expects. */
export function screeningWarnings(study: Study): string[] {
  return simpleQuestionsOf(study).flatMap(({ question, path }) => {
    const { id, screen, required, type } = question;
    if (!screen) return [];
    const hasFixedAnswers = !["text", "number", "slider"].includes(type);
    const warnings = [
      path[0] !== "screening" &&
        `The question "${id}" screens people out after they have worked on tasks, and they get no completion code. ` +
          "Move it to the screening questions, or make it an attention check.",
      !required && `The question "${id}" is optional, but anyone who skips it is screened out.`,
      required &&
        hasFixedAnswers &&
        answersToTry(question, screen).every((answer) => passes(screen, answer)) &&
        `Every answer to "${id}" passes its screening rule, so it screens nobody out.`,
    ];
    return warnings.filter((warning) => warning !== false);
  });
}

/** Every choice or point. Where answers are typed, one of the limits or listed answers passes if anything does. */
function answersToTry(question: Item, { oneOf = [], min, max }: AnswerRule): Answer[] {
  const named = [...oneOf, min ?? [], max ?? []].flat();
  switch (question.type) {
    case "single":
      return question.options;
    case "multiple":
      return question.options.map((option) => [option]);
    case "scale":
      return Array.from({ length: question.max - question.min + 1 }, (_, step) => question.min + step);
    case "ranking":
      return [question.options];
    case "slider":
    case "number":
      return [...named, question.min, question.max]
        .map(Number)
        .filter(
          (number) =>
            Number.isFinite(number) && answerProblem({ ...question, type: "number" }, number) === null,
        );
    case "text":
      return named.map(String);
  }
}
