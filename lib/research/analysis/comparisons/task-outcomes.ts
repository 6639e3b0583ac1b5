import type { Part } from "@/lib/definitions/study/parts";
import type { Attempt } from "../data/dataset";
import { periodProgress } from "../data/progress";
import { isFinished, type LeftOut, leftOut, type Sample, scoreOf } from "../data/sample";
import { countOf, distinct, known } from "../statistics/describe";
import type { Layout } from "./layout";
import { afterTreatment, underConditions, withPretest } from "./levels";
import type { Observation, Outcome } from "./outcome";

type Measured = Pick<Outcome, "observations" | "leftOut">;

const SCORE = {
  kind: "score",
  unit: "percentage points",
  noun: "attempt",
  range: [0, 100],
} satisfies Partial<Outcome>;

/** The outcomes that come from attempts. One with no observations is still listed. */
export function taskOutcomes(sample: Sample, layout: Layout): Outcome[] {
  const { attempts, design } = sample;
  const testless = new Set(attempts.filter((row) => row.tests_total === 0).map((row) => row.task));
  const progressOf = periodProgress(sample);
  const partRows = (part: Part): Attempt[] => attempts.filter((row) => layout.partOf(row) === part);

  /** Every assigned task of a period that began and is over, so that what is counted cannot depend on the condition. */
  const scores = (rows: Attempt[]): Measured => {
    const tested = rows.filter((row) => !testless.has(row.task));
    const begun = tested.filter((row) => progressOf(row) !== "not_begun");
    const over = begun.filter((row) => progressOf(row) === "over");
    const observations = over.flatMap((row) =>
      observed(row, row.status === "not_reached" ? 0 : scoreOf(row)),
    );
    return {
      observations,
      leftOut: leftOut({
        "with no tests": rows.length - tested.length,
        "in a period that has not begun": tested.length - begun.length,
        "in a period that is still running": begun.length - over.length,
        "not graded": over.length - observations.length,
      }),
    };
  };
  const before = partRows("before");
  const pretest = scores(before).observations;
  const later = (id: string, label: string, rows: Attempt[]): Outcome => {
    const { observations, leftOut } = scores(rows);
    return {
      id,
      label,
      ...SCORE,
      leftOut,
      ...afterTreatment(sample, layout, withPretest(observations, pretest)),
    };
  };

  const [treated, tests, shared] = [partRows("treatment"), partRows("test"), partRows("shared")];
  const isReference = (row: Attempt): boolean => row.condition === design.reference;
  const apart = treated.some(isReference) ? undefined : [...before, ...shared].find(isReference);
  const during = ({
    observations,
    leftOut,
  }: Measured): Measured & Pick<Outcome, "by" | "levels" | "referenceApart"> => ({
    ...underConditions(sample, withPretest(observations, pretest)),
    leftOut,
    referenceApart: apart && (treated.some((row) => row.period === apart.period) ? "task" : "period"),
  });
  const scored = scores(treated);
  const cells = distinct(
    scored.observations.map((row) => JSON.stringify([row.participant, row.period, row.level])),
  );
  // Scaled so that a mean is a number of tasks, while the model can still allow for each task.
  const tasksEach = scored.observations.length / Math.max(1, cells.length);
  const completed = scored.observations.map((row) => ({ ...row, value: row.value === 100 ? tasksEach : 0 }));
  const testPeriods = distinct(tests.map((row) => row.period)).sort((a, b) => a - b);
  const time = { unit: "seconds", noun: "attempt", range: null } as const;

  return [
    later("test_score", "Test score", tests),
    { id: "score", label: tests.length > 0 ? "Training score" : "Score", ...SCORE, ...during(scored) },
    {
      id: "completed",
      label: "Tasks completed",
      kind: "count",
      unit: "tasks",
      noun: "attempt",
      range: [0, tasksEach],
      ...during({ ...scored, observations: completed }),
    },
    {
      id: "seconds_to_pass",
      label: "Time to pass",
      kind: "time",
      ...time,
      ...during(timesToPass(treated, testless)),
    },
    { id: "seconds", label: "Time on task", kind: "duration", ...time, ...during(timesOnTask(treated)) },
    ...(testPeriods.length > 1 ? testPeriods : []).map((period) =>
      later(
        `test_score:${period}`,
        `Test score in period ${period}`,
        tests.filter((row) => row.period === period),
      ),
    ),
    later("shared_score", "Score on tasks with one condition for everybody", shared),
  ];
}

function timesOnTask(rows: Attempt[]): Measured {
  const observations = rows.filter(isFinished).flatMap((row) => observed(row, row.seconds));
  return { observations, leftOut: untimed(rows, observations) };
}

function timesToPass(all: Attempt[], testless: Set<string>): Measured {
  const rows = all.filter((row) => !testless.has(row.task));
  // Tables from before there was such a column had one submission for each task.
  const recorded = known(rows.map((row) => row.seconds_to_pass)).length > 0;
  const passedAfter = (row: Attempt): number | null => {
    if (recorded) return row.seconds_to_pass;
    return row.status === "submitted" && scoreOf(row) === 100 ? row.seconds : null;
  };
  const observations = rows.filter(isFinished).flatMap((row): Observation[] => {
    const passed = passedAfter(row);
    // Until it is graded, nobody knows whether it passed.
    if (passed === null && row.tests_passed === null) return [];
    const unpassed = row.status === "timed_out" ? "ran_out" : "gave_up";
    return observed(row, passed ?? row.seconds).map((own) => ({
      ...own,
      ending: passed === null ? unpassed : "passed",
    }));
  });
  return {
    observations,
    leftOut: [...leftOut({ "with no tests": all.length - rows.length }), ...untimed(rows, observations)],
  };
}

function untimed(rows: Attempt[], observations: Observation[]): LeftOut[] {
  return leftOut({
    "never opened": countOf(rows, (row) => row.status === "not_reached"),
    "still in progress": countOf(rows, (row) => row.status === "in_progress"),
    "with no time or grade": countOf(rows, isFinished) - observations.length,
  });
}

function observed({ participant_id, condition, period, task }: Attempt, value: number | null): Observation[] {
  return value === null
    ? []
    : [{ participant: participant_id, level: condition, period, task, value, pretest: null }];
}
