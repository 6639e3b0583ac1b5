import type { Schedule } from "./design";
import { outcomesIn } from "./numeric-outcomes";
import type { AnswerPlace, AttemptPlace } from "./parts";
import type { Question } from "./schema/question";
import type { Study } from "./schema/study";
import { questionsFor } from "./shown-questions";

/** The attempts and numeric answers of someone who completes the study, in the order of their work. */
export function plannedRows(
  study: Study,
  schedule: Schedule,
  participant_id: string,
): { attempts: AttemptPlace[]; answers: AnswerPlace[] } {
  const { arm, periods } = schedule;
  const attempts = periods.flatMap(({ tasks, condition, conditions }, index) =>
    tasks.map((task, place) => ({
      ...{ participant_id, arm, task, period: index + 1, position: place + 1 },
      condition: conditions?.[place] ?? condition,
      role: study.periods[index]?.role ?? null,
    })),
  );
  return { attempts, answers: answersOf(study, arm, participant_id, attempts) };
}

function answersOf(
  study: Study,
  arm: string,
  participant_id: string,
  attempts: AttemptPlace[],
): AnswerPlace[] {
  const answer = (
    questions: Question[],
    about: AttemptPlace[],
    place: Partial<AnswerPlace>,
  ): AnswerPlace[] => {
    // Nobody knows yet what earlier answers will be, so a question that depends on one counts as asked.
    const open = questions.map((question) => ({
      ...question,
      showIf: { ...question.showIf, question: undefined },
    }));
    return outcomesIn(questionsFor(open, { arm, about, earlier: new Map() })).map(({ id }) => ({
      ...{ participant_id, question: id, period: null, task: null, condition: null },
      ...place,
    }));
  };
  const duringPeriods = study.periods.flatMap(({ taskSurvey, survey, taskConditions }, index) => {
    const period = index + 1;
    const own = attempts.filter((row) => row.period === period);
    const about = own.length > 0 ? own : attempts.filter((row) => row.period < period);
    // Where tasks have conditions of their own, an answer about the period has the period's.
    const fixed = Object.keys(taskConditions);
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
