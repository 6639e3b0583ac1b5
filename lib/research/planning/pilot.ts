import { dnorm, pnorm } from "lib-r-math.js";
import { Matrix } from "ml-matrix";
import { average, sum } from "@/lib/base/shared/arithmetic";
import { AppError } from "@/lib/base/shared/errors";
import { groupBy } from "@/lib/base/shared/group-by";
import { prepareAnalysis } from "@/lib/research/analysis/comparisons/analyse";
import { levelsMet } from "@/lib/research/analysis/comparisons/estimate";
import { chooseModels } from "@/lib/research/analysis/comparisons/model";
import type { Observation } from "@/lib/research/analysis/comparisons/outcome";
import type { Dataset } from "@/lib/research/analysis/data/dataset";
import { distinct, known } from "@/lib/research/analysis/statistics/describe";
import { indicators, pseudoInverse } from "@/lib/research/analysis/statistics/linear-model";
import type { Assumptions } from "./assumptions";
import type { PlannableOutcome } from "./request";

export const LEAST_PEOPLE = 6;
const ROUNDS = 100;

/** A null, or a level with no effect, is something that the pilot cannot tell. */
export interface PilotEstimates extends Assumptions {
  participants: number;
  /** Other than live and pilot, such as bots. */
  artificial: boolean;
}

/** Reads from a pilot's data what a researcher would otherwise have to assume. */
export function estimateFromPilot(dataset: Dataset, { id, against, kind }: PlannableOutcome): PilotEstimates {
  const outcome = prepareAnalysis(dataset).listed.find((entry) => entry.outcome.id === id)?.outcome;
  const rows = outcome?.observations ?? [];
  const participants = distinct(rows.map((row) => row.participant)).length;
  if (!outcome || participants < LEAST_PEOPLE) {
    const message = `A pilot needs at least ${LEAST_PEOPLE} participants with a value of "${id}". This one has ${participants}.`;
    throw new AppError("invalid", message);
  }
  const hasReference = rows.some((row) => row.level === against.id);
  const levels = distinct([...(hasReference ? [against.id] : []), ...levelsMet(outcome)]);
  const regress = regression(rows, levels);
  const times = kind === "time" ? uncensored(rows, regress) : null;
  const values = times?.values ?? rows.map((row) => row.value);
  const { residuals, referenceMean } = regress(values);

  const { contrasts, fit } = chooseModels(rows, levels);
  const within = contrasts.some(({ design }) => design === "within");
  const { variance, correlation, means } = components(rows, residuals, levels.length, within);
  const mean = times ? Math.exp(referenceMean + times.variance / 2) : referenceMean;
  const sd = times ? mean * Math.sqrt(Math.expm1(times.variance)) : Math.sqrt(variance);
  const effects = fit(values).flatMap((test, index) =>
    test && hasReference
      ? [[levels[index + 1], times ? mean * Math.expm1(test.estimate) : test.estimate]]
      : [],
  );
  const usable = (value: number): number | null => (value > 1e-6 && value < 1e6 ? value : null);
  return {
    participants,
    artificial: (dataset.tables.attempts ?? []).some(({ mode }) => mode === "bot" || mode === "preview"),
    effects: Object.fromEntries(effects),
    sd: usable(sd),
    mean: hasReference ? usable(mean) : null,
    correlation,
    pretestCorrelation: withPretest(means),
  };
}

type Regress = (values: number[]) => { residuals: number[]; referenceMean: number; df: number };

/** Least squares on level, period and task. */
function regression(rows: Observation[], [, ...levels]: string[]): Regress {
  const [periods, tasks] = [distinct(rows.map((row) => row.period)), distinct(rows.map((row) => row.task))];
  const design = new Matrix(
    rows.map((row) => [
      ...indicators(levels, row.level),
      ...indicators(periods, row.period),
      ...indicators(tasks.slice(1), row.task),
    ]),
  );
  const transposed = design.transpose();
  const { inverse, rank } = pseudoInverse(transposed.mmul(design));
  const usual = design.mean("column").map((mean, column) => (column < levels.length ? 0 : mean));
  return (values) => {
    const estimates = inverse.mmul(transposed.mmul(Matrix.columnVector(values)));
    const fitted = design.mmul(estimates);
    const df = rows.length - rank;
    return {
      residuals: values.map((value, row) => value - fitted.get(row, 0)),
      referenceMean: Matrix.rowVector(usual).dot(estimates),
      df,
    };
  };
}

/** Fits a log-normal by the EM algorithm. A censored time becomes the log time that is expected beyond it. */
function uncensored(rows: Observation[], regress: Regress): { values: number[]; variance: number } {
  const seen = rows.map((row) => Math.log(Math.max(1, row.value)));
  let [values, unseen, variance] = [seen, 0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const { residuals, df } = regress(values);
    variance = (sum(residuals.map((residual) => residual ** 2)) + unseen) / Math.max(1, df);
    const sd = Math.sqrt(variance);
    if (sd < 1e-9) break;
    unseen = 0;
    values = values.map((value, row) => {
      if (rows[row]?.ending === "passed") return value;
      const fitted = value - (residuals[row] ?? 0);
      const edge = ((seen[row] ?? 0) - fitted) / sd;
      const hazard = Math.exp(dnorm(edge, 0, 1, true) - pnorm(edge, 0, 1, false, true));
      unseen += variance * (1 + edge * hazard - hazard ** 2);
      return fitted + sd * hazard;
    });
  }
  return { values, variance };
}

interface PersonMean {
  mean: number;
  pretest: number | null;
}

/**
 * Splits the variance into a participant's part and the rest, by the method of moments. Within participants, the rest
 * comes from the differences between each person's levels, so that it includes their good and bad periods.
 */
function components(
  rows: Observation[],
  residuals: number[],
  levels: number,
  within: boolean,
): { variance: number; correlation: number | null; means: PersonMean[] } {
  const valued = rows.map((row, place) => ({ ...row, place, value: residuals[place] ?? 0 }));
  const meanOf = (own: Observation[]): number => average(own.map(({ value }) => value));
  const people = [...groupBy(valued, (row) => row.participant).values()];
  const means = people.map((own) => ({ mean: meanOf(own), pretest: own[0].pretest }));
  const cells = people.flatMap((own) =>
    [...groupBy(own, (row) => (within ? row.level : row.place)).values()].map(
      (cell) => cell.length * (meanOf(cell) - meanOf(own)) ** 2,
    ),
  );
  const extra = (name: "period" | "task"): number =>
    Math.max(0, distinct(known<unknown>(rows.map((row) => row[name]))).length - 1);
  const df = cells.length - people.length - extra("period") - (within ? levels - 1 : extra("task"));
  const ofMeans =
    sum(means.map(({ mean }) => mean ** 2)) / Math.max(1, people.length - (within ? 1 : levels));
  const share = average(people.map(({ length }) => 1 / length));
  if (df < 1) return { variance: ofMeans, correlation: null, means };
  const rest = sum(cells) / df;
  const personal = ofMeans - rest * share;
  // With no sign of a participant's part, keep the variance that this design's test depends on.
  if (personal <= 0) return { variance: within ? rest : ofMeans / share, correlation: 0, means };
  return { variance: personal + rest, correlation: Math.min(0.95, personal / (personal + rest)), means };
}

function withPretest(means: PersonMean[]): number | null {
  const pairs = means.flatMap(({ mean, pretest }) => (pretest === null ? [] : [[mean, pretest]]));
  if (pairs.length < LEAST_PEOPLE) return null;
  const centred = new Matrix(pairs).center("column");
  const [own, before] = [centred.getColumnVector(0), centred.getColumnVector(1)];
  const squared = own.dot(before) ** 2 / (own.dot(own) * before.dot(before));
  // Adjusted, because a small pilot shows some correlation by chance.
  const adjusted = 1 - ((1 - squared) * (pairs.length - 1)) / (pairs.length - 2);
  return adjusted > 0 ? Math.min(0.95, Math.sqrt(adjusted)) : 0;
}
