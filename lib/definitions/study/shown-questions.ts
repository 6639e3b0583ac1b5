import { seededRandom, shuffled } from "@/lib/base/shared/random";
import { passes } from "./schema/answers";
import { itemsOf } from "./schema/items";
import type { Answer, Question } from "./schema/question";

/** What only the server knows of the participant. */
export interface Situation {
  arm: string | null;
  /** The attempts that the page is about. */
  about: { condition: string; task: string }[];
  /** The latest answer to each question of an earlier page. */
  earlier: ReadonlyMap<string, Answer>;
}

/**
 * The questions of a page that this participant may be asked. All that is left of a `showIf` is a rule about another
 * answer on the same page, which the browser has to follow.
 */
export function questionsFor(questions: Question[], { arm, about, earlier }: Situation): Question[] {
  const above = new Set<string>();
  const kept = new Set<string>();
  return questions.flatMap((question) => {
    const { arms, conditions, tasks, ...rule } = question.showIf ?? {};
    const source = rule.question;
    const isOnPage = source !== undefined && above.has(source);
    const applies =
      (arms?.includes(arm ?? "") ?? true) &&
      (!conditions || about.some(({ condition }) => conditions.includes(condition))) &&
      (!tasks || about.some(({ task }) => tasks.includes(task))) &&
      (source === undefined || (isOnPage ? kept.has(source) : passes(rule, earlier.get(source))));
    for (const { id } of itemsOf(question)) {
      above.add(id);
      if (applies) kept.add(id);
    }
    return applies ? [{ ...question, showIf: isOnPage ? rule : undefined }] : [];
  });
}

/** Those of `questionsFor` that the page's own answers leave in view. An answer to a hidden question does not count. */
export function questionsInView(
  questions: Question[],
  answerTo: (id: string) => Answer | undefined,
): Question[] {
  const inView = new Set<string>();
  return questions.filter((question) => {
    const rule = question.showIf;
    if (rule?.question && !(inView.has(rule.question) && passes(rule, answerTo(rule.question)))) return false;
    for (const { id } of itemsOf(question)) inView.add(id);
    return true;
  });
}

/** The same participant gets the same order each time that they load the same page. */
export function withOptionsShuffled(question: Question, participant: string, stage: string): Question {
  if (!("shuffle" in question) || !question.shuffle) return question;
  const random = seededRandom("options", participant, stage, question.id);
  // The browser knows the seed and could undo the shuffle, and the written order may be the right answer.
  return { ...question, options: shuffled(question.options.toSorted(), random) };
}
