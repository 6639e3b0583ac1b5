import { groupBy } from "@/lib/base/shared/group-by";
import type { Random } from "@/lib/base/shared/random";
import type { Study } from "@/lib/definitions/study/schema/study";
import { prepareAnalysis } from "@/lib/research/analysis/comparisons/analyse";
import { type Estimate, outcomeTests } from "@/lib/research/analysis/comparisons/estimate";
import type { Observation, Outcome } from "@/lib/research/analysis/comparisons/outcome";
import { restrictedTimes } from "@/lib/research/analysis/comparisons/restricted-times";
import type { Attempt } from "@/lib/research/analysis/data/dataset";
import type { Assumptions } from "./assumptions";
import { normalDraws } from "./normal";
import { plannedDataset } from "./planned-dataset";

export type Tests = Pick<Estimate, "level" | "estimate" | "se" | "p">[];

export interface Scenario {
  study: Study;
  outcome: string;
  /** The reference first. */
  levels: string[];
  assumptions: Assumptions;
}

/** Assigns the participants once. Each call of the result then draws their values, and tests them as the report does. */
export function drawTests(scenario: Scenario, participants: number, random: Random): () => Tests {
  const dataset = plannedDataset(scenario.study, participants, random);
  const { listed } = prepareAnalysis(dataset);
  const outcome = listed.find((entry) => entry.outcome.id === scenario.outcome)?.outcome;
  if (!outcome) return () => [];
  if (outcome.kind === "time") return drawTimes(scenario, outcome, dataset.tables.attempts ?? [], random);

  const normal = normalDraws(random);
  const people = [...groupBy(outcome.observations, (row) => row.participant).values()].map((own) => {
    const pretest = normal();
    return own.map((row) => ({ ...row, pretest: row.pretest === null ? null : pretest }));
  });
  const test = outcomeTests(people.flat(), scenario.levels);
  const draw =
    outcome.kind === "count" ? completions(scenario, outcome, random) : normalValues(scenario, normal);
  return () => {
    const values: number[] = [];
    for (const own of people) draw(own, values);
    return test(values);
  };
}

/** Adds one participant's values to the list. */
type Draw = (own: Observation[], values: number[]) => void;

function normalValues({ assumptions }: Scenario, normal: () => number): Draw {
  const effects = new Map(Object.entries(assumptions.effects));
  const [sd, shared, known] = [
    assumptions.sd ?? 0,
    assumptions.correlation ?? 0,
    assumptions.pretestCorrelation ?? 0,
  ];
  return (own, values) => {
    const person = Math.sqrt(shared) * normal();
    // The pre-test takes the place of part of the noise, so that a participant's mean varies as much as without it.
    const foretold = known * Math.sqrt(shared + (1 - shared) / own.length) * (own[0]?.pretest ?? 0);
    for (const { level } of own) {
      const noise = Math.sqrt(1 - known ** 2) * (person + Math.sqrt(1 - shared) * normal());
      values.push((effects.get(level) ?? 0) + sd * (foretold + noise));
    }
  };
}

function completions({ assumptions }: Scenario, { range }: Outcome, random: Random): Draw {
  const effects = new Map(Object.entries(assumptions.effects));
  const tasks = range?.[1] ?? 1;
  // Two tasks share the participant's own draw with the probability `correlation`, which makes it their correlation.
  const sharing = Math.sqrt(assumptions.correlation ?? 0);
  return (own, values) => {
    const person = random();
    for (const { level } of own) {
      const chance = ((assumptions.mean ?? 0) + (effects.get(level) ?? 0)) / tasks;
      values.push((random() < sharing ? person : random()) < chance ? tasks : 0);
    }
  };
}

/** Log-normal times under the study's clocks. A slow participant runs out of time, and never opens the later tasks. */
function drawTimes(
  { study, levels, assumptions }: Scenario,
  { observations }: Outcome,
  attempts: Attempt[],
  random: Random,
): () => Tests {
  const normal = normalDraws(random);
  const effects = new Map(Object.entries(assumptions.effects));
  const [mean, shared] = [assumptions.mean ?? 1, assumptions.correlation ?? 0];
  const spread = Math.sqrt(Math.log1p(((assumptions.sd ?? 0) / mean) ** 2));
  const measured = new Map(observations.map((row) => [`${row.participant} ${row.period} ${row.task}`, row]));
  const people = [...groupBy(attempts, (row) => row.participant_id).values()].map((own) =>
    [...groupBy(own, (row) => row.period)].map(([period, rows]) => {
      const { minutes = 0, taskMinutes = minutes } = study.periods[period - 1] ?? {};
      const tasks = rows.map((row) => ({
        usual: mean + (effects.get(row.condition) ?? 0),
        observation: measured.get(`${row.participant_id} ${period} ${row.task}`),
      }));
      return { seconds: 60 * minutes, limit: 60 * taskMinutes, tasks };
    }),
  );
  const { horizonMinutes } = study.analysis;
  let complete: ReturnType<typeof outcomeTests> | undefined;

  return () => {
    const rows: Observation[] = [];
    for (const periods of people) {
      const person = Math.sqrt(shared) * normal();
      for (const { seconds, limit, tasks } of periods) {
        let left = seconds;
        for (const { usual, observation } of tasks) {
          if (left <= 0) break;
          const noise = person + Math.sqrt(1 - shared) * normal();
          const needed = usual * Math.exp(spread * noise - spread ** 2 / 2);
          const value = Math.min(needed, limit, left);
          left -= value;
          if (observation)
            rows.push({ ...observation, value, ending: value < needed ? "ran_out" : "passed" });
        }
      }
    }
    const isComplete = rows.length === observations.length;
    if (isComplete) complete ??= outcomeTests(rows, levels);
    const test = (isComplete && complete) || outcomeTests(rows, levels);
    return test(restrictedTimes(rows, horizonMinutes && 60 * horizonMinutes).values);
  };
}
