import { pt } from "lib-r-math.js";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { average } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import { confidenceInterval } from "./describe";

/** Anything this small beside the data's own scale is rounding error. */
const TOLERANCE = 1e-9;

export interface Observation {
  outcome: number;
  /** The model adds the intercept. */
  terms: number[];
  cluster: string;
}

export interface Coefficient {
  estimate: number;
  se: number | null;
  p: number | null;
  /** CR1, tested against t with clusters − 1 degrees of freedom. */
  clusteredSe: number | null;
  clusteredP: number | null;
  /** 95%, from the clustered standard error. */
  interval: [number, number] | null;
}

export interface LinearModel {
  n: number;
  clusters: number;
  residualDf: number;
  /** One for each term; null where the design cannot tell it from the others. */
  coefficients: (Coefficient | null)[];
}

/**
 * Least squares on at least one observation. `within` gives each cluster its own intercept. Those intercepts
 * use up residual degrees of freedom, but CR1 does not count them, since they are nested in the clusters.
 */
export function fitLinearModel(observations: Observation[], { within = false } = {}): LinearModel {
  const clusters = [...groupBy(observations, (row) => row.cluster).values()].map((rows) =>
    within ? centred(rows) : rows,
  );
  const rows = clusters.flat();
  const n = rows.length;
  const design = new Matrix(rows.map((row) => [1, ...row.terms]));
  const outcomes = Matrix.columnVector(rows.map((row) => row.outcome));
  const transposed = design.transpose();
  const crossProduct = transposed.mmul(design);
  const { inverse, rank } = pseudoInverse(crossProduct);
  // Row j holds each observation's weight in coefficient j.
  const weights = inverse.mmul(transposed);
  const estimates = weights.mmul(outcomes);
  const residuals = Matrix.sub(outcomes, design.mmul(estimates));
  const projection = inverse.mmul(crossProduct);

  const residualDf = n - rank - (within ? clusters.length - 1 : 0);
  const noise = TOLERANCE * Math.max(1, outcomes.norm() / Math.sqrt(n));
  const correction = (clusters.length / (clusters.length - 1)) * ((n - 1) / (n - rank));

  const coefficient = (term: number): Coefficient | null => {
    if (projection.get(term, term) < 1 - 1e-6) return null;
    const estimate = estimates.get(term, 0);
    const test = (variance: number, df: number): { se: number; p: number } | null => {
      const se = Math.sqrt(variance);
      return residualDf > 0 && df > 0 && se > noise ? { se, p: 2 * pt(-Math.abs(estimate) / se, df) } : null;
    };
    let index = 0;
    let clusterSquares = 0;
    for (const { length } of clusters) {
      let score = 0;
      for (const end = index + length; index < end; index++) {
        score += weights.get(term, index) * residuals.get(index, 0);
      }
      clusterSquares += score ** 2;
    }
    const ordinary = test((inverse.get(term, term) * residuals.norm() ** 2) / residualDf, residualDf);
    const clustered = test(correction * clusterSquares, clusters.length - 1);
    return {
      estimate,
      se: ordinary?.se ?? null,
      p: ordinary?.p ?? null,
      clusteredSe: clustered?.se ?? null,
      clusteredP: clustered?.p ?? null,
      interval: clustered && confidenceInterval(estimate, clustered.se, clusters.length - 1),
    };
  };
  const coefficients = Array.from({ length: design.columns - 1 }, (_, term) => coefficient(term + 1));
  return { n, clusters: clusters.length, residualDf, coefficients };
}

/** Treatment coding: a 1 at the value's level. Leave the reference level out of `levels`. */
export function indicators<Level>(levels: readonly Level[], value: Level): number[] {
  return levels.map((level) => Number(level === value));
}

function centred(rows: Observation[]): Observation[] {
  const outcome = average(rows.map((row) => row.outcome));
  const means = new Matrix(rows.map((row) => [...row.terms, 0])).mean("column");
  return rows.map((row) => ({
    ...row,
    outcome: row.outcome - outcome,
    terms: row.terms.map((value, term) => value - (means[term] ?? 0)),
  }));
}

/** ml-matrix's own does not tell the rank that it settled on. */
export function pseudoInverse(symmetric: Matrix): { inverse: Matrix; rank: number } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, {
    assumeSymmetric: true,
  });
  const least = TOLERANCE * Math.max(...realEigenvalues);
  const reciprocals = realEigenvalues.map((value) => (value > least ? 1 / value : 0));
  return {
    inverse: eigenvectorMatrix.clone().mulRowVector(reciprocals).mmul(eigenvectorMatrix.transpose()),
    rank: reciprocals.filter((value) => value !== 0).length,
  };
}
