import { average, sum } from "@/lib/base/shared/arithmetic";

/** MRTAnalysis corrects the standard error up to this many participants, and not beyond. */
const SMALL_SAMPLE = 50;
const TOLERANCE = 1e-9;

export interface Toss {
  /** Strictly between 0 and 1. */
  probability: number;
  assigned: boolean;
  /** Known before the toss. It only lowers the noise, so a constant does for none. */
  control: number;
  outcome: number;
}

export interface ExcursionEffect {
  estimate: number;
  /** Null where the residuals leave nothing to estimate it from. */
  test: { se: number; df: number } | null;
}

/** Weighted sums of products of the intercept (1), the control (x), the centred treatment (a) and the outcome (y). */
const PRODUCTS = ["n", "x", "a", "y", "xx", "xa", "xy", "aa", "ay"] as const;
type Sums = Record<(typeof PRODUCTS)[number], number>;

/**
 * Weighted and centred least squares (Boruvka et al. 2018) on each participant's tosses, centred at their mean
 * probability. Null unless some were assigned and some were not.
 */
export function excursionEffect(participants: readonly (readonly Toss[])[]): ExcursionEffect | null {
  const clusters = participants.filter(({ length }) => length > 0);
  const count = sum(clusters.map(({ length }) => length));
  const meanOf = (name: "probability" | "control"): number =>
    sum(clusters.map((tosses) => tosses.length * average(tosses.map((toss) => toss[name])))) / count;
  const centre = { probability: meanOf("probability"), control: meanOf("control") };
  const parts = clusters.map((tosses) => sumsOf(tosses, centre));
  const total = combined((name) => sum(parts.map((part) => part[name])));
  const scale = { control: total.xx + total.n * centre.control ** 2, treatment: total.aa };
  const fit = solve(total, scale);
  if (!fit) return null;

  const { intercept, slope, effect } = fit;
  const influences = parts.map((part) => {
    // Mancl and DeRouen's correction equals leaving the participant out, which needs no matrix of their moments.
    const base = clusters.length <= SMALL_SAMPLE ? combined((name) => total[name] - part[name]) : total;
    const residuals = {
      y: part.y - intercept * part.n - slope * part.x - effect * part.a,
      xy: part.xy - intercept * part.x - slope * part.xx - effect * part.xa,
      ay: part.ay - intercept * part.a - slope * part.xa - effect * part.aa,
    };
    return solve({ ...base, ...residuals }, scale)?.effect ?? Number.NaN;
  });
  const se = Math.sqrt(sum(influences.map((influence) => influence ** 2)));
  const df = clusters.length - fit.terms;
  const noise = TOLERANCE * Math.max(1, Math.abs(intercept), Math.abs(effect));
  return { estimate: effect, test: df > 0 && se > noise ? { se, df } : null };
}

function sumsOf(tosses: readonly Toss[], centre: { probability: number; control: number }): Sums {
  const sums = { n: 0, x: 0, a: 0, y: 0, xx: 0, xa: 0, xy: 0, aa: 0, ay: 0 };
  for (const { probability, assigned, control, outcome: y } of tosses) {
    const weight = assigned ? centre.probability / probability : (1 - centre.probability) / (1 - probability);
    const x = control - centre.control;
    const a = Number(assigned) - centre.probability;
    sums.n += weight;
    sums.x += weight * x;
    sums.a += weight * a;
    sums.y += weight * y;
    sums.xx += weight * x * x;
    sums.xa += weight * x * a;
    sums.xy += weight * x * y;
    sums.aa += weight * a * a;
    sums.ay += weight * a * y;
  }
  return sums;
}

function combined(valueFor: (name: keyof Sums) => number): Sums {
  const sums = { n: 0, x: 0, a: 0, y: 0, xx: 0, xa: 0, xy: 0, aa: 0, ay: 0 };
  for (const name of PRODUCTS) sums[name] = valueFor(name);
  return sums;
}

/** The normal equations, by elimination. A control that does not vary is dropped. `scale` tells that from rounding. */
function solve(
  { n, x, a, y, xx, xa, xy, aa, ay }: Sums,
  scale: { control: number; treatment: number },
): { intercept: number; slope: number; effect: number; terms: number } | null {
  const controlSpread = xx - (x * x) / n;
  const varies = controlSpread > TOLERANCE * scale.control;
  const shared = xa - (x * a) / n;
  const treatmentOnControl = varies ? shared / controlSpread : 0;
  const outcomeOnControl = varies ? (xy - (x * y) / n) / controlSpread : 0;
  const treatmentSpread = aa - (a * a) / n - treatmentOnControl * shared;
  if (!(treatmentSpread > TOLERANCE * scale.treatment)) return null;
  const effect = (ay - (a * y) / n - outcomeOnControl * shared) / treatmentSpread;
  const slope = outcomeOnControl - effect * treatmentOnControl;
  return { intercept: (y - slope * x - effect * a) / n, slope, effect, terms: varies ? 3 : 2 };
}
