import { answerProblem, passes } from "./answers";
import type { Mismatch } from "./cross-references";
import type { Answer, AnswerRule, Question } from "./question";
import type { Study } from "./study";

const RULE_NAMES = { screen: "screening rule", attentionCheck: "attention check" };

export interface PlacedQuestion {
  question: Question;
  path: Mismatch["path"];
}

export function questionsOf({ screening, periods, survey }: Study): PlacedQuestion[] {
  const placed = (questions: Question[], ...list: Mismatch["path"]): PlacedQuestion[] =>
    questions.map((question, index) => ({ question, path: [...list, index] }));
  return [
    ...placed(screening, "screening"),
    ...periods.flatMap((period, index) => placed(period.survey, "periods", index, "survey")),
    ...placed(survey, "survey"),
  ];
}

/** Rules that cannot do their job. They stop a save, but a version that was stored with one still runs. */
export function* answerRuleProblems(study: Study): Iterable<Mismatch> {
  for (const { question, path } of questionsOf(study)) {
    for (const kind of ["screen", "attentionCheck"] as const) {
      const rule = question[kind];
      if (!rule) continue;
      const name = `the ${RULE_NAMES[kind]} of "${question.id}"`;
      const setting = (["oneOf", "min", "max"] as const).find((key) => rule[key] !== undefined);
      if (!setting) {
        const isNumeric = question.type === "scale" || question.type === "number";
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
  return questionsOf(study).flatMap(({ question, path }) => {
    const { id, screen, required, type } = question;
    if (!screen) return [];
    const hasFixedAnswers = type !== "text" && type !== "number";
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
function answersToTry(question: Question, { oneOf = [], min, max }: AnswerRule): Answer[] {
  const named = [...oneOf, min ?? [], max ?? []].flat();
  switch (question.type) {
    case "single":
      return question.options;
    case "multiple":
      return question.options.map((option) => [option]);
    case "scale":
      return Array.from({ length: question.max - question.min + 1 }, (_, step) => question.min + step);
    case "number":
      return [...named, question.min, question.max]
        .map(Number)
        .filter((number) => Number.isFinite(number) && answerProblem(question, number) === null);
    case "text":
      return named.map(String);
  }
}
