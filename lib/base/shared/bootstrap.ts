import { pick, type Random } from "./random";

const RESAMPLES = 2000;

export type Interval = [low: number, high: number];

/** A statistic of each of many redrawings of the units, with replacement. */
export function bootstrap<Unit, Statistic>(
  units: readonly Unit[],
  statistic: (drawn: Unit[]) => Statistic,
  random: Random,
): Statistic[] {
  return Array.from({ length: RESAMPLES }, () => statistic(units.map(() => pick(units, random))));
}

/** The middle 95% of a measure's resampled values, leaving out draws where it does not apply. */
export function interval(values: (number | null)[]): Interval | null {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  const low = sorted[Math.round(0.025 * (sorted.length - 1))];
  const high = sorted[Math.round(0.975 * (sorted.length - 1))];
  return low === undefined || high === undefined ? null : [low, high];
}
