import { numericOutcomes } from "./numeric-outcomes";
import { TASK_OUTCOMES } from "./schema/analysis";
import type { Study } from "./schema/study";

/** A question that has the name of a task outcome is told from it by a prefix. */
export function outcomeIdOf(question: string): string {
  return [...TASK_OUTCOMES, "shared_score"].includes(question) ? `question:${question}` : question;
}

/** The ids that `analysis.primary` and `analysis.secondary` can name, the usual ones first. */
export function declarableOutcomes(study: Study): string[] {
  const { periods } = study;
  const tests = periods.flatMap(({ role }, index) => (role === "test" ? `test_score:${index + 1}` : []));
  const shares = periods.some(
    (period) => period.condition !== undefined || Object.keys(period.taskConditions).length > 0,
  );
  const questions = numericOutcomes(study).map(({ id }) => id);
  const asksAfter = (id: string): number =>
    periods.filter((period) =>
      numericOutcomes({ ...study, periods: [period], survey: [] }).some((own) => own.id === id),
    ).length;
  return [
    ...TASK_OUTCOMES,
    ...questions.map(outcomeIdOf),
    ...(tests.length > 1 ? tests : []),
    ...(shares && tests.length > 0 ? ["shared_score"] : []),
    ...questions
      .filter((id) => (shares || tests.length > 0) && asksAfter(id) > 1)
      .map((id) => `${outcomeIdOf(id)}:later`),
  ];
}
