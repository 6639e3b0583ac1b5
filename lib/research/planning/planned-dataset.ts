import type { Random } from "@/lib/base/shared/random";
import { numericOutcomes } from "@/lib/definitions/study/numeric-outcomes";
import type { Question } from "@/lib/definitions/study/schema/question";
import type { Study } from "@/lib/definitions/study/schema/study";
import { questionsFor } from "@/lib/definitions/study/shown-questions";
import { assign, type Cell, type Plan } from "@/lib/participant/assignment/assign";
import { type Answer, type Attempt, COLUMNS, type Dataset } from "@/lib/research/analysis/data/dataset";
import { keyed } from "@/lib/research/analysis/statistics/describe";

const BLANK_ATTEMPT = keyed(COLUMNS.attempts.optional, () => null);
const BLANK_ANSWER = keyed(COLUMNS.answers.optional, () => null);
/** The analysis is chosen from who had what, so these values only have to be there. */
const PASSED = {
  status: "submitted",
  tests_passed: 1,
  tests_total: 1,
  seconds: 1,
  seconds_to_pass: 1,
} as const;

/**
 * The tables of a study that everybody completes, assigned as real participants are. Each participant's attempts are
 * in the order of their work.
 */
export function plannedDataset(study: Study, participants: number, random: Random): Dataset {
  const taken: Cell[] = [];
  const tables = { attempts: [] as Attempt[], answers: [] as Answer[] };
  for (let number = 1; number <= participants; number++) {
    const plan = assign(study, taken, random);
    taken.push(plan.cell);
    const attempts = attemptsOf(study, plan, `p${number}`);
    tables.attempts.push(...attempts);
    tables.answers.push(...answersOf(study, plan.arm, `p${number}`, attempts));
  }
  return { study, tables, problems: [] };
}

function attemptsOf(study: Study, { arm, periods }: Plan, participant_id: string): Attempt[] {
  return periods.flatMap(({ tasks, condition, conditions }, index) =>
    tasks.map((task, position) => ({
      ...BLANK_ATTEMPT,
      ...PASSED,
      ...{ participant_id, arm, task, period: index + 1 },
      condition: conditions?.[position] ?? condition,
      role: study.periods[index]?.role ?? null,
    })),
  );
}

function answersOf(study: Study, arm: string, participant_id: string, attempts: Attempt[]): Answer[] {
  const answer = (questions: Question[], about: Attempt[], place: Partial<Answer>): Answer[] => {
    // Nobody knows yet what earlier answers will be, so a question that depends on one counts as asked.
    const open = questions.map((question) => ({
      ...question,
      showIf: { arms: question.showIf?.arms, conditions: question.showIf?.conditions },
    }));
    const conditions = about.map(({ condition }) => condition);
    const survey = questionsFor(open, { arm, conditions, earlier: new Map() });
    return numericOutcomes({ ...study, periods: [], survey }).map(({ id }) => ({
      ...BLANK_ANSWER,
      ...place,
      ...{ participant_id, question: id, answer: 1 },
    }));
  };
  const duringPeriods = study.periods.flatMap(({ taskSurvey, survey }, index) => {
    const period = index + 1;
    const own = attempts.filter((row) => row.period === period);
    const about = own.length > 0 ? own : attempts.filter((row) => row.period < period);
    // Where tasks have conditions of their own, an answer about the period has the period's.
    const fixed = Object.keys(study.periods[index]?.taskConditions ?? {});
    const usual = own.find((row) => !fixed.some((type) => study.tasks.types[type]?.includes(row.task)));
    return [
      ...own.flatMap((row) =>
        answer(taskSurvey, [row], { period, task: row.task, condition: row.condition }),
      ),
      ...answer(survey, about, { period, condition: usual?.condition ?? null }),
    ];
  });
  return [...duringPeriods, ...answer(study.survey, attempts, {})];
}
