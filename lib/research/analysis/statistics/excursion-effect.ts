import { sum } from "@/lib/base/shared/arithmetic";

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
type Sums = Record<"n" | "x" | "a" | "y" | "xx" | "xa" | "xy" | "aa" | "ay", number>;
type Centre = Pick<Toss, "probability" | "control">;

/**
 * Weighted and centred least squares (Boruvka et al. 2018) on each participant's tosses, centred at their mean
 * probability. Null unless some were assigned and some were not.
 */
export function excursionEffect(participants: readonly (readonly Toss[])[]): ExcursionEffect | null {
  const clusters = participants.filter(({ length }) => length > 0);
  const centre = meansOf(clusters);
  const parts = clusters.map((tosses) => sumsOf(tosses, centre));
  const total = parts.reduce((sums, part) => added(sums, part, 1), sumsOf([], centre));
  const scale = { control: total.xx + total.n * centre.control ** 2, treatment: total.aa };
  const fit = solve(total, total, scale);
  if (!fit) return null;

  const { intercept, slope, effect } = fit;
  const influences = parts.map((part) => {
    // Mancl and DeRouen's correction equals leaving the participant out, which needs no matrix of their moments.
    const base = clusters.length <= SMALL_SAMPLE ? added(total, part, -1) : total;
    const residuals = {
      y: part.y - intercept * part.n - slope * part.x - effect * part.a,
      xy: part.xy - intercept * part.x - slope * part.xx - effect * part.xa,
      ay: part.ay - intercept * part.a - slope * part.xa - effect * part.aa,
    };
    return solve(base, residuals, scale)?.effect ?? Number.NaN;
  });
  const se = Math.sqrt(sum(influences.map((influence) => influence ** 2)));
  const df = clusters.length - fit.terms;
  const noise = TOLERANCE * Math.max(1, Math.abs(intercept), Math.abs(effect));
  return { estimate: effect, test: df > 0 && se > noise ? { se, df } : null };
}

function meansOf(clusters: readonly (readonly Toss[])[]): Centre {
  let [count, probability, control] = [0, 0, 0];
  for (const tosses of clusters) {
    count += tosses.length;
    for (const toss of tosses) {
      probability += toss.probability;
      control += toss.control;
    }
  }
  return { probability: probability / count, control: control / count };
}

function sumsOf(tosses: readonly Toss[], centre: Centre): Sums {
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

function added(sums: Sums, part: Sums, sign: number): Sums {
  return {
    n: sums.n + sign * part.n,
    x: sums.x + sign * part.x,
    a: sums.a + sign * part.a,
    y: sums.y + sign * part.y,
    xx: sums.xx + sign * part.xx,
    xa: sums.xa + sign * part.xa,
    xy: sums.xy + sign * part.xy,
    aa: sums.aa + sign * part.aa,
    ay: sums.ay + sign * part.ay,
  };
}

/** The normal equations, by elimination. A control that does not vary is dropped. `scale` tells that from rounding. */
function solve(
  { n, x, a, xx, xa, aa }: Sums,
  { y, xy, ay }: Pick<Sums, "y" | "xy" | "ay">,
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
