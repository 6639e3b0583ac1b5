import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { groupBy } from "@/lib/base/shared/group-by";
import { distinct } from "./describe";
import { pseudoInverse } from "./linear-model";
import { twoSidedP } from "./student-t";

const TOLERANCE = 1e-9;

export interface SparseRow {
  cluster: string;
  /** The columns that are not zero, each with its value. */
  terms: [column: number, value: number][];
}

export interface RobustTest {
  estimate: number;
  /** Null where the residuals leave nothing to estimate it from. */
  se: number | null;
  df: number | null;
  p: number | null;
}

export interface RobustModel {
  /** For each tested column, whether the design can tell it from the others. */
  estimable: boolean[];
  /** `values` follows the rows. The result follows the tested columns. */
  fit(values: readonly number[]): (RobustTest | null)[];
}

/** Clusters with the same rows of the design, which share all the work that does not depend on the outcome. */
interface Pattern {
  columns: number[];
  design: number[][];
  /** For each cluster, the places of its rows. */
  members: number[][];
}

/**
 * Least squares with CR2 standard errors and Satterthwaite's degrees of freedom, as in R's clubSandwich. The
 * first `tested` columns are tested. `within` gives each cluster its own intercept; no other intercept is added.
 */
export function robustModel(
  rows: SparseRow[],
  { width, tested, within }: { width: number; tested: number; within: boolean },
): RobustModel {
  const patterns = patternsOf(rows, within);
  const crossProduct = Matrix.zeros(width, width);
  for (const { columns, design, members } of patterns) {
    for (const row of design) addOuterProduct(crossProduct, columns, row, members.length);
  }
  const { inverse } = pseudoInverse(crossProduct);
  const bread = inverse.to2DArray();
  const estimable = bread.slice(0, tested).map((row, term) => dot(row, crossProduct.getRow(term)) > 1 - 1e-6);
  const adjustments = patterns.map((pattern) => adjustment(pattern, bread));

  const terms = estimable.map((isEstimable, term) => {
    if (!isEstimable) return null;
    const weights = patterns.map(({ columns, design }, index) => {
      const local = pickAt(bread[term] ?? [], columns);
      const plain = design.map((row) => dot(row, local));
      return (adjustments[index] ?? []).map((row) => dot(row, plain));
    });
    return { weights, df: satterthwaite(patterns, weights, inverse) };
  });

  const fit = (values: readonly number[]): (RobustTest | null)[] => {
    const moments = new Array<number>(width).fill(0);
    for (const { columns, design, members } of patterns) {
      design.forEach((row, place) => {
        let total = 0;
        for (const member of members) total += values[member[place] ?? 0] ?? 0;
        columns.forEach((column, at) => {
          moments[column] = (moments[column] ?? 0) + total * (row[at] ?? 0);
        });
      });
    }
    const estimates = bread.map((row) => dot(row, moments));
    const fitted = patterns.map(({ columns, design }) => {
      const local = pickAt(estimates, columns);
      return design.map((row) => dot(row, local));
    });
    const noise = TOLERANCE * Math.max(1, Math.sqrt(dot(values, values) / values.length));
    return terms.map((term, column) => {
      if (!term) return null;
      let variance = 0;
      patterns.forEach(({ members }, index) => {
        const weights = term.weights[index] ?? [];
        const expected = dot(weights, fitted[index] ?? []);
        for (const member of members) variance += (dot(weights, pickAt(values, member)) - expected) ** 2;
      });
      const [estimate, se, { df }] = [estimates[column] ?? 0, Math.sqrt(variance), term];
      if (df === null || se <= noise) return { estimate, se: null, df: null, p: null };
      return { estimate, se, df, p: twoSidedP(estimate / se, df) };
    });
  };
  return { estimable, fit };
}

function patternsOf(rows: SparseRow[], within: boolean): Pattern[] {
  const clusters = [...groupBy([...rows.keys()], (place) => rows[place]?.cluster).values()];
  const termsOf = (places: number[]): SparseRow["terms"][] => places.map((place) => rows[place]?.terms ?? []);
  return [...groupBy(clusters, (places) => termsOf(places).join("|")).values()].map((members) => {
    const terms = termsOf(members[0] ?? []);
    const columns = distinct(terms.flatMap((row) => row.map(([column]) => column)));
    const design = terms.map((row) => columns.map((column) => row.find(([at]) => at === column)?.[1] ?? 0));
    if (!within) return { columns, design, members };
    const means = columns.map((_, at) => design.reduce((sum, row) => sum + (row[at] ?? 0), 0) / terms.length);
    const centred = design.map((row) => row.map((value, at) => value - (means[at] ?? 0)));
    return { columns, design: centred, members };
  });
}

/** (I − H)^(−1/2) for one cluster, where H is its block of the hat matrix. It undoes the residuals' shrinkage. */
function adjustment({ columns, design }: Pattern, bread: number[][]): number[][] {
  const local = columns.map((column) => pickAt(bread[column] ?? [], columns));
  const left = design.map((row) => local.map((other) => dot(row, other)));
  const rest = left.map((row, i) => design.map((other, j) => Number(i === j) - dot(row, other)));
  const root = (value: number): number => (value > TOLERANCE ? 1 / Math.sqrt(value) : 0);
  if (rest.length === 1) return [[root(rest[0]?.[0] ?? 0)]];
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(rest, { assumeSymmetric: true });
  const roots = realEigenvalues.map(root);
  const vectors = eigenvectorMatrix.to2DArray();
  return vectors.map((row) => {
    const scaled = row.map((value, at) => value * (roots[at] ?? 0));
    return vectors.map((other) => dot(scaled, other));
  });
}

/** Written with sums over clusters, since the usual formula needs a matrix of every pair of them. */
function satterthwaite(patterns: Pattern[], weights: number[][], inverse: Matrix): number | null {
  const spread = Matrix.zeros(inverse.rows, inverse.rows);
  let [trace, diagonal] = [0, 0];
  patterns.forEach(({ columns, design, members }, index) => {
    const own = weights[index] ?? [];
    const loading = columns.map((_, at) =>
      design.reduce((sum, row, i) => sum + (row[at] ?? 0) * (own[i] ?? 0), 0),
    );
    const solved = columns.map((column) =>
      dot(
        columns.map((other) => inverse.get(column, other)),
        loading,
      ),
    );
    const [length, shared] = [dot(own, own), dot(loading, solved)];
    trace += members.length * (length - shared);
    diagonal += members.length * length * (length - 2 * shared);
    addOuterProduct(spread, columns, loading, members.length);
  });
  const product = inverse.mmul(spread);
  const df = trace ** 2 / (diagonal + Matrix.mul(product, product.transpose()).sum());
  return trace > 1e-14 && Number.isFinite(df) && df > 0 ? df : null;
}

function addOuterProduct(target: Matrix, columns: number[], values: number[], times: number): void {
  columns.forEach((row, i) => {
    const scaled = times * (values[i] ?? 0);
    if (scaled === 0) return;
    columns.forEach((column, j) => {
      target.set(row, column, target.get(row, column) + scaled * (values[j] ?? 0));
    });
  });
}

function pickAt(values: readonly number[], places: number[]): number[] {
  return places.map((place) => values[place] ?? 0);
}

function dot(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] ?? 0) * (b[index] ?? 0);
  return total;
}
