import { groupBy } from "@/lib/base/shared/group-by";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Attempt } from "../data/dataset";
import type { Sample } from "../data/sample";
import { distinct } from "../statistics/describe";

/**
 * What an attempt can tell.
 * - treatment: people have different conditions there, so conditions can be compared.
 * - before: everybody has had the same so far, so it is a pre-test.
 * - test: it measures what earlier conditions left behind.
 * - shared: everybody has the same condition, but it is neither of those.
 */
export type Part = "treatment" | "before" | "test" | "shared";

export interface Layout {
  partOf(place: { period: number; task: string | null }): Part;
  /** The first period in which conditions differ between people, or else the first. */
  start: number;
  /** No period has the role of a test, but some tasks work as one. */
  testInferred: boolean;
  /** The condition that a participant last had as a treatment, up to and including a period. */
  lastCondition(participant: string, period: number): string | null;
  /** The arm that the others are compared with. */
  referenceArm: string;
}

/** Works out from who had which condition where what can be compared with what. */
export function readLayout({ attempts, study, design }: Sample): Layout {
  const periods = groupBy(attempts, (row) => row.period);
  const uniform = new Map([...periods].map(([period, rows]) => [period, uniformTasks(rows, period, study)]));
  const isUniform = ({ period, task }: { period: number; task: string | null }): boolean => {
    const found = uniform.get(period);
    return !found || found.all || (task !== null && found.tasks.has(task));
  };
  const differing = attempts.filter((row) => !isUniform(row));
  const training = attempts.filter((row) => row.role !== "test");
  // Where everybody has one sequence the conditions are still compared, so that the report says why they cannot be.
  const varies = differing.some((row) => row.role !== "test");
  const treated = varies ? differing.filter((row) => row.role !== "test") : training;
  const first = (rows: Attempt[]): number =>
    rows.reduce((least, row) => Math.min(least, row.period), Infinity);
  const start = [differing, treated, attempts].map(first).find(Number.isFinite) ?? 1;

  const tests = new Set(attempts.filter((row) => row.role === "test").map((row) => row.period));
  const armDecides = [...groupBy(treated, (row) => JSON.stringify([row.arm, row.period])).values()].every(
    (rows) => distinct(rows.map((row) => row.condition)).length === 1,
  );
  const testInferred =
    varies &&
    armDecides &&
    ![...tests].some((period) => period >= start) &&
    training.some((row) => row.period >= start && isUniform(row));

  const partOf: Layout["partOf"] = (place) => {
    if (place.period < start) return "before";
    // With no training at all, a test under differing conditions is itself the treatment.
    if (tests.has(place.period)) return !varies && !isUniform(place) ? "treatment" : "test";
    if (!uniform.has(place.period)) return "shared";
    if (!isUniform(place) || differing.length === 0) return "treatment";
    return testInferred ? "test" : "shared";
  };
  const treatments = attempts.filter((row) => partOf(row) === "treatment");
  const history = groupBy(treatments, (row) => row.participant_id);
  const onlyReference = design.arms.find(({ id }) => {
    const rows = treatments.filter((row) => row.arm === id);
    return rows.length > 0 && rows.every((row) => row.condition === design.reference);
  });
  return {
    partOf,
    start,
    testInferred,
    lastCondition: (participant, period) =>
      history.get(participant)?.findLast((row) => row.period <= period)?.condition ?? null,
    referenceArm: (onlyReference ?? design.arms[0])?.id ?? "",
  };
}

/** Whether everybody has one condition throughout a period, or else the tasks on which they do. */
function uniformTasks(
  rows: Attempt[],
  period: number,
  study: Study | null,
): { all: boolean; tasks: Set<string> } {
  const isSingle = (some: Attempt[]): boolean => some.every((row) => row.condition === some[0]?.condition);
  const changes = [...groupBy(rows, (row) => row.participant_id).values()].some((own) => !isSingle(own));
  const tasks = [...groupBy(rows, (row) => row.task)]
    .filter(([, own]) => isSingle(own))
    .map(([task]) => task);
  // The first few participants of a counterbalanced study can share an order by chance.
  const drawn =
    study !== null && study.periods[period - 1]?.condition === undefined && isCounterbalanced(study);
  const all = !drawn && (changes ? rows.every((row) => tasks.includes(row.task)) : isSingle(rows));
  return { all, tasks: new Set(changes ? tasks : []) };
}

export function isCounterbalanced({ arms }: Study): boolean {
  return Object.values(arms).some((arm) => arm.order !== "fixed" && distinct(arm.conditions).length > 1);
}
