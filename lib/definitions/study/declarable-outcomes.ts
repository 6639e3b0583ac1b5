import { numericOutcomes } from "./numeric-outcomes";
import { TASK_OUTCOMES } from "./schema/analysis";
import { type Mismatch, unknownName } from "./schema/mismatch";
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
    ...TASK_OUTCOMES.filter((id) => id !== "test_score" || tests.length > 0),
    ...questions.map(outcomeIdOf),
    ...(tests.length > 1 ? tests : []),
    ...(shares && tests.length > 0 ? ["shared_score"] : []),
    ...questions
      .filter((id) => (shares || tests.length > 0) && asksAfter(id) > 1)
      .map((id) => `${outcomeIdOf(id)}:later`),
  ];
}

/** A misspelt outcome would be found out only in the report, when it is too late to declare the right one. */
export function* outcomeProblems(study: Study): Iterable<Mismatch> {
  const known = declarableOutcomes(study);
  for (const family of ["primary", "secondary"] as const) {
    for (const [index, id] of study.analysis[family].entries()) {
      const path = ["analysis", family, index];
      if (id === "test_score" && !known.includes(id))
        yield { path, message: "test_score needs a period whose role is test" };
      else yield* unknownName("outcome", id, known, path);
    }
  }
}
