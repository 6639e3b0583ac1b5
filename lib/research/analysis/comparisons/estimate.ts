import { average, sum } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import { clusteredMean, confidenceInterval, countOf } from "../statistics/describe";
import { tInterval } from "../statistics/student-t";
import type { Step } from "../statistics/survival";
import { type Contrast, chooseModels } from "./model";
import type { Observation, Outcome } from "./outcome";
import { neverPassing, restrictedTimes } from "./restricted-times";

export interface Difference {
  /** The level minus what it is compared against. */
  estimate: number | null;
  se: number | null;
  df: number | null;
  p: number | null;
  /** 95%, not corrected for the number of comparisons. */
  interval: [number, number] | null;
}

export interface Estimate extends Contrast, Difference {
  /** The estimate over the pooled standard deviation of participants' means. */
  effectSize: number | null;
  /** People with either level. Within participants, people with both. */
  n: number;
  /** For time to pass, if anybody gave up before the horizon: the result if they would never have passed. */
  ifNeverPassing?: Difference;
}

export interface Group {
  level: string;
  /** People. */
  n: number;
  observations: number;
  /** Not adjusted for anything. For time to pass, the restricted mean. */
  mean: number;
  interval: [number, number] | null;
  /** Each participant's mean, in rising order. */
  values: number[];
  /** For time to pass. */
  survival?: { passed: number; gaveUp: number; curve: Step[] };
}

export interface Estimated {
  groups: Group[];
  estimates: Estimate[];
  /** For time to pass, in seconds. */
  horizon: number | null;
}

const NO_DIFFERENCE: Difference = { estimate: null, se: null, df: null, p: null, interval: null };

/** The levels that have observations, the reference first. */
export function levelsMet({ levels, observations }: Outcome): string[] {
  const met = new Set(observations.map((row) => row.level));
  return levels.filter((level) => met.has(level));
}

/** Compares each level of an outcome with the first. `longest` is the declared horizon in seconds. */
export function estimateOutcome(outcome: Outcome, longest?: number): Estimated {
  const rows = outcome.observations;
  const levels = levelsMet(outcome);
  if (levels.length === 0) return { groups: [], estimates: [], horizon: null };
  const times = outcome.kind === "time" ? restrictedTimes(rows, longest) : null;
  const values = times?.values ?? rows.map((row) => row.value);
  const valued = groupBy(
    rows.map((row, place) => ({ ...row, value: values[place] ?? 0 })),
    (row) => row.level,
  );
  const groups = levels.map((level) => describe(level, valued.get(level) ?? [], times?.curves.get(level)));

  const test = outcomeTests(rows, levels);
  const doubtful = times && rows.some((row) => row.ending === "gave_up" && row.value < times.horizon);
  const others = doubtful
    ? test(restrictedTimes(neverPassing(rows, times.horizon), times.horizon).values)
    : [];
  const estimates = test(values).map((tested, index): Estimate => {
    const spread = pooledDeviation([groups[0]?.values ?? [], groups[index + 1]?.values ?? []]);
    const other = tested.confounded ? undefined : others[index];
    return {
      ...tested,
      effectSize:
        tested.estimate !== null && tested.se !== null && spread > 1e-9 ? tested.estimate / spread : null,
      ...(other && { ifNeverPassing: withInterval(other) }),
      ...withInterval(tested),
    };
  });
  return {
    groups,
    estimates: [...estimates, ...apartFrom(outcome, groups)],
    horizon: times?.horizon ?? null,
  };
}

/** Prepares the test of each level against the first. The result takes a value for each row, as often as needed. */
export function outcomeTests(
  rows: Observation[],
  levels: string[],
): (values: readonly number[]) => Omit<Estimate, "interval" | "effectSize">[] {
  const { contrasts, fit } = chooseModels(rows, levels);
  const ofLevel = groupBy(rows, (row) => row.level);
  const peopleOf = (level: string): Set<string> => new Set(ofLevel.get(level)?.map((row) => row.participant));
  const counted = contrasts.map((contrast) => {
    const [own, reference] = [peopleOf(contrast.level), peopleOf(contrast.against)];
    const both = countOf([...own], (id) => reference.has(id));
    const paired = contrast.design === "within" && both > 0;
    // One person's residuals cancel, which would claim great precision where there is least.
    const lone = Math.min(own.size, reference.size) < 2 || (paired && both < 2);
    return { contrast, lone, n: paired ? both : own.size + reference.size - both };
  });
  return (values) => {
    const tests = fit(values);
    return counted.map(({ contrast, lone, n }, index) => {
      const { estimate = null, se = null, df = null, p = null } = tests[index] ?? {};
      return { ...contrast, n, estimate, se: lone ? null : se, df: lone ? null : df, p: lone ? null : p };
    });
  };
}

/** The comparisons that a reader would expect with the reference, where it was never used beside the others. */
function apartFrom({ referenceApart, levels: [against = ""] }: Outcome, groups: Group[]): Estimate[] {
  if (!referenceApart) return [];
  return groups.map(({ level, n }) => ({
    ...{ level, against, design: "within", adjustedFor: [], confounded: referenceApart },
    ...NO_DIFFERENCE,
    effectSize: null,
    n,
  }));
}

function withInterval({ estimate, se, df, p }: Omit<Difference, "interval">): Difference {
  const isTested = estimate !== null && se !== null && df !== null;
  return { estimate, se, df, p, interval: isTested ? tInterval(estimate, se, df) : null };
}

function describe(level: string, rows: Observation[], curve: Step[] | undefined): Group {
  const people = [...groupBy(rows, (row) => row.participant).values()].map((own) =>
    own.map((row) => row.value),
  );
  const mean = average(people.flat());
  const { se } = clusteredMean(people);
  const ended = (ending: Observation["ending"]): number => countOf(rows, (row) => row.ending === ending);
  return {
    level,
    n: people.length,
    observations: rows.length,
    mean,
    interval: se === null ? null : confidenceInterval(mean, se, people.length - 1),
    values: people.map(average).sort((a, b) => a - b),
    ...(curve && { survival: { passed: ended("passed"), gaveUp: ended("gave_up"), curve } }),
  };
}

function pooledDeviation(groups: number[][]): number {
  const squares = groups.flatMap((values) => {
    const mean = average(values);
    return values.map((value) => (value - mean) ** 2);
  });
  return squares.length > groups.length ? Math.sqrt(sum(squares) / (squares.length - groups.length)) : 0;
}
