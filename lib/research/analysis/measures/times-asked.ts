import { groupBy } from "@/lib/base/shared/group-by";
import type { ShowIf } from "@/lib/definitions/study/schema/question";
import { parseNumber } from "../data/read-cell";
import type { Sample } from "../data/sample";

type Answer = Sample["answers"][number];
export type Occasion = Pick<Answer, "participant_id" | "arm" | "condition" | "period" | "task" | "stage">;

/**
 * The times that a question was put to somebody. Ticking nothing leaves no row, so a survey counts as taken by
 * whoever answered anything in it, and by whoever completed the study.
 */
export function timesAsked({ answers, attempts, tables, armOf, asked }: Sample, rows: Answer[]): Occasion[] {
  const surveyOf = ({ stage, period, task }: Occasion): string => JSON.stringify([stage, period, task]);
  const completed = (tables.participants ?? []).filter((row) => row.status === "completed");
  const worked = groupBy(attempts, (row) => row.participant_id);
  const said = groupBy(answers, (row) => row.participant_id);

  const isShown = ({ participant_id: id, arm, condition }: Occasion, rule: ShowIf = {}): boolean => {
    const had = condition === null ? (worked.get(id) ?? []).map((row) => row.condition) : [condition];
    const earlier = said.get(id)?.findLast((row) => row.question === rule.question);
    return (
      (rule.arms?.includes(arm) ?? true) &&
      (rule.conditions?.some((name) => had.includes(name)) ?? true) &&
      (rule.question === undefined || (earlier !== undefined && passes(String(earlier.answer), rule)))
    );
  };
  const surveys = groupBy(rows, surveyOf);
  const finishers = [...surveys.values()].flatMap(([{ stage, period, task, condition }]) =>
    completed.flatMap(({ participant_id }): Occasion[] => {
      const arm = armOf.get(participant_id);
      const attempt = worked
        .get(participant_id)
        ?.find(
          (row) =>
            row.period === period && (task === null || (row.task === task && row.status !== "not_reached")),
        );
      if (arm === undefined || (condition !== null && !attempt)) return [];
      return [{ participant_id, arm, stage, period, task, condition: attempt?.condition ?? null }];
    }),
  );
  const others = [...answers.filter((row) => surveys.has(surveyOf(row))), ...finishers].filter((occasion) =>
    isShown(occasion, asked.get(rows[0]?.question ?? "")?.showIf),
  );
  const each = groupBy<Occasion, string>([...rows, ...others], (row) => surveyOf(row) + row.participant_id);
  return [...each.values()].map(([first]) => first);
}

function passes(answer: string, { oneOf, min = -Infinity, max = Infinity }: ShowIf): boolean {
  if (oneOf) return oneOf.some((option) => answer === option || answer.includes(JSON.stringify(option)));
  const value = parseNumber(answer);
  return value === null || (value >= min && value <= max);
}
