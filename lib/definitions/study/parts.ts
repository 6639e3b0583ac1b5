import { groupBy } from "@/lib/base/shared/group-by";
import { isCounterbalanced } from "./design";
import { testedOutcomes } from "./numeric-outcomes";
import type { Study } from "./schema/study";
import type { Role } from "./vocabulary";

/**
 * What an attempt or an answer can tell.
 * - treatment: people have different conditions there, so conditions can be compared.
 * - before: everybody has had the same so far, so it is a pre-test.
 * - test: it measures what earlier conditions left behind.
 * - shared: everybody has the same condition, but it is neither of those.
 */
export type Part = "treatment" | "before" | "test" | "shared";

export interface AttemptPlace {
  participant_id: string;
  arm: string;
  period: number;
  /** Tables that were made by hand may not have it. */
  position: number | null;
  task: string;
  condition: string;
  role: Role | null;
}

export interface AnswerPlace {
  participant_id: string;
  question: string;
  period: number | null;
  task: string | null;
  condition: string | null;
}

export type AnswerPart = Exclude<Part, "shared">;

export interface Parts {
  partOf(attempt: AttemptPlace): Part;
  partOfAnswer(answer: AnswerPlace): AnswerPart;
  /** The condition that an answer is about: its task's, or else that of its period's treatment. */
  conditionOf(answer: AnswerPlace): string | null;
  /** The period in which a participant's conditions first differ from other people's, or else their first. */
  startOf(participant: string): number;
  /** No period has the role of a test, but some tasks work as one. */
  testInferred: boolean;
}

type Moment = Pick<AttemptPlace, "period" | "position">;

/**
 * Works out from who had which condition where what can be compared with what. `attempts` has no practice. Each
 * person's own roles and order decide, because a period's number can mean something else in another version.
 */
export function readParts(attempts: AttemptPlace[], study: Study | null): Parts {
  const differing = [...groupBy(attempts, (row) => `${row.period} ${row.role}`).values()].flatMap((rows) =>
    differingIn(rows, study),
  );
  const differs = new Set(differing.map(placeKey));
  const isUniform = (row: AttemptPlace): boolean => !differs.has(placeKey(row));
  const training = attempts.filter((row) => row.role !== "test");
  // Where everybody has one sequence the conditions are still compared, so that the report says why they cannot be.
  const varies = differing.some((row) => row.role !== "test");
  const treated = varies ? differing.filter((row) => row.role !== "test") : training;
  const start = [differing, treated, attempts].map(earliest).find(Boolean)?.period ?? 1;

  const firstDiffering = earliestOfEach(differing);
  const firstTraining = earliestOfEach(training.filter((row) => row.period >= start));
  const firstTreated = earliestOfEach(treated);
  const beginning = (participant: string): Moment =>
    firstDiffering.get(participant) ?? {
      period: firstTraining.get(participant)?.period ?? start,
      position: null,
    };
  const isBefore = (row: AttemptPlace): boolean => precedes(row, beginning(row.participant_id));
  const followsTreatment = (row: AttemptPlace): boolean => {
    const first = firstTreated.get(row.participant_id);
    return first !== undefined && precedes(first, row);
  };

  const armDecides = [...groupBy(treated, (row) => JSON.stringify([row.arm, row.period])).values()].every(
    hasOneCondition,
  );
  const testMarked =
    attempts.some((row) => row.role === "test" && !isBefore(row)) ||
    (study?.periods ?? []).slice(start).some((period) => testedOutcomes(period).length > 0);
  const testInferred =
    varies && armDecides && !testMarked && training.some((row) => isUniform(row) && followsTreatment(row));

  const partOf = (row: AttemptPlace): Part => {
    if (isBefore(row)) return "before";
    // With no training at all, a test under differing conditions is itself the treatment.
    if (row.role === "test") return !varies && !isUniform(row) ? "treatment" : "test";
    if (!isUniform(row) || differing.length === 0) return "treatment";
    return testInferred && followsTreatment(row) ? "test" : "shared";
  };
  const startOf = (participant: string): number => beginning(participant).period;
  return { partOf, startOf, testInferred, ...answerParts(attempts, { partOf, startOf }) };
}

function answerParts(
  attempts: AttemptPlace[],
  { partOf, startOf }: Pick<Parts, "partOf" | "startOf">,
): Pick<Parts, "partOfAnswer" | "conditionOf"> {
  const worked = groupBy(attempts, (row) => `${row.period} ${row.participant_id}`);
  const about = ({ participant_id, period, task }: AnswerPlace, part: Part): AttemptPlace[] =>
    (worked.get(`${period} ${participant_id}`) ?? []).filter(
      (row) => (task === null || row.task === task) && partOf(row) === part,
    );
  const conditionOf = (answer: AnswerPlace): string | null => {
    // Tables that were made by hand may give an answer's condition and not its period.
    if (answer.period === null) return answer.condition;
    const treated = about(answer, "treatment");
    return hasOneCondition(treated) ? (treated[0]?.condition ?? null) : answer.condition;
  };
  return {
    conditionOf,
    partOfAnswer(answer) {
      const { participant_id, period, task } = answer;
      if (period !== null && period < startOf(participant_id)) return "before";
      if (task !== null && about(answer, "before").length > 0) return "before";
      return conditionOf(answer) === null ? "test" : "treatment";
    },
  };
}

/** Of the attempts of one period and role, those on which people have different conditions. */
function differingIn(rows: AttemptPlace[], study: Study | null): AttemptPlace[] {
  const people = [...groupBy(rows, (row) => row.participant_id).values()];
  if (!people.every(hasOneCondition))
    return [...groupBy(rows, (row) => row.task).values()].filter((own) => !hasOneCondition(own)).flat();
  // The first few participants of a counterbalanced study can share an order by chance.
  const period = study?.periods[(rows[0]?.period ?? 0) - 1];
  const drawn =
    study !== null && isCounterbalanced(study) && period?.role === rows[0]?.role && !period?.condition;
  return drawn || !hasOneCondition(rows) ? rows : [];
}

function hasOneCondition(rows: AttemptPlace[]): boolean {
  return rows.every((row) => row.condition === rows[0]?.condition);
}

function placeKey({ period, role, task }: AttemptPlace): string {
  return `${period} ${role} ${task}`;
}

/** Within a period, an order that is not known counts as neither before nor after. */
function precedes(a: Moment, b: Moment): boolean {
  if (a.period !== b.period) return a.period < b.period;
  return a.position !== null && b.position !== null && a.position < b.position;
}

function earliest(rows: Moment[]): Moment | undefined {
  return rows.reduce<Moment | undefined>(
    (first, row) => (first && !precedes(row, first) ? first : row),
    undefined,
  );
}

function earliestOfEach(rows: AttemptPlace[]): Map<string, Moment | undefined> {
  return new Map([...groupBy(rows, (row) => row.participant_id)].map(([id, own]) => [id, earliest(own)]));
}
