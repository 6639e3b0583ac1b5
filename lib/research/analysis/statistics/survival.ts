import { groupBy } from "@/lib/base/shared/group-by";

export interface Duration {
  time: number;
  /** False if it was censored: the event had not happened by then. */
  event: boolean;
}

export interface Step {
  time: number;
  atRisk: number;
  events: number;
  /** The share with no event yet, just after this time. */
  survival: number;
}

/** One step for each distinct time. A duration censored at the time of an event was at risk of it. */
export function kaplanMeier(durations: readonly Duration[]): Step[] {
  const sorted = durations.toSorted((a, b) => a.time - b.time);
  let [atRisk, survival] = [sorted.length, 1];
  return [...groupBy(sorted, ({ time }) => time)].map(([time, tied]) => {
    const events = tied.filter(({ event }) => event).length;
    survival *= 1 - events / atRisk;
    const step = { time, atRisk, events, survival };
    atRisk -= tied.length;
    return step;
  });
}

/** The longest time up to which every curve is known. One that has reached zero is known for ever. */
export function commonHorizon(curves: Step[][]): number {
  const ends = curves.flatMap((steps) => steps.slice(-1));
  const open = ends.filter(({ survival }) => survival > 0);
  return Math.min(Math.max(...ends.map(({ time }) => time)), ...open.map(({ time }) => time));
}

/**
 * The area under the curve up to the horizon, and a function that gives a duration's pseudo-value (by the
 * infinitesimal jackknife). Pseudo-values average to that area, and can be modelled as if nothing were censored.
 */
export function restrictedMean(
  curve: Step[],
  horizon: number,
): { mean: number; pseudoValue(duration: Duration): number } {
  const steps = curve.filter(({ time }) => time < horizon);
  const areas = steps.map(({ time, survival }, at) => survival * ((steps[at + 1]?.time ?? horizon) - time));
  let remaining = areas.reduce((total, area) => total + area, 0);
  const mean = remaining + (steps[0]?.time ?? horizon);
  let exposure = 0;
  const influence = new Map(
    steps.map(({ time, atRisk, events }, at) => {
      const loss = events < atRisk ? remaining / (atRisk - events) : 0;
      exposure += (loss * events) / atRisk;
      remaining -= areas[at] ?? 0;
      return [time, { loss, exposure }];
    }),
  );
  const size = curve[0]?.atRisk ?? 0;
  return {
    mean,
    pseudoValue({ time, event }) {
      const own = influence.get(time) ?? { loss: 0, exposure };
      return mean + size * (own.exposure - (event ? own.loss : 0));
    },
  };
}
