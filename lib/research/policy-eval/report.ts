import { type Interval, interval } from "@/lib/base/shared/bootstrap";
import { difference, type Estimate, paired, resample, type Tallies } from "./bootstrap";
import { addTallies, MEASURES, type Measure, type Tally } from "./score";
import type { TraceSource } from "./trace";
import { INTERRUPTION_SHARE, type Weights } from "./tune";

type Figure = Measure | "learningLift";

export interface PolicyRow extends Record<Figure, number | null> {
  name: string;
  /** 95% bootstrap intervals over people. */
  intervals: Record<Figure, Interval | null>;
  counts: Pick<Tally, "interruptions" | "hits" | "falseAlarms" | "misses">;
}

/** Whether a situation-aware policy has a higher F1 than the timer, with at most half its interruptions. */
export interface Comparison {
  policy: string;
  against: string;
  f1Difference: Estimate;
  interruptionRatio: Estimate;
  aimMet: boolean;
}

export interface PolicyReport {
  format: TraceSource["format"];
  people: number;
  hours: number;
  labels: { help: number; disputed: number };
  latencySeconds: number;
  policies: PolicyRow[];
  comparisons: Comparison[];
  /** Weights chosen on all labelled people, for use in a study. No labelled person is scored with them. */
  tuned: Record<string, Weights>;
  notes: string[];
}

export interface Scored {
  name: string;
  tallies: Tallies;
  /** The later decision points, after simulated feedback. */
  later?: { adaptive: Tallies; frozen: Tallies };
}

function byMeasure<Value>(
  value: (measure: (tally: Tally) => number | null) => Value,
): Record<Measure, Value> {
  const entries = Object.entries(MEASURES).map(([name, measure]) => [name, value(measure)]);
  return Object.fromEntries(entries) as Record<Measure, Value>;
}

export function policyRow({ name, tallies, later }: Scored): PolicyRow {
  const total = addTallies(tallies.values());
  const draws = resample(tallies);
  const lift =
    later && paired(later.adaptive, later.frozen, (a, b) => difference(MEASURES.idq(a), MEASURES.idq(b)));
  const { interruptions, hits, falseAlarms, misses } = total;
  return {
    name,
    ...byMeasure((measure) => measure(total)),
    learningLift: lift?.value ?? null,
    intervals: {
      ...byMeasure((measure) => interval(draws.map(measure))),
      learningLift: lift?.interval ?? null,
    },
    counts: { interruptions, hits, falseAlarms, misses },
  };
}

export function compare(policy: Scored, timer: Scored): Comparison {
  const f1Difference = paired(policy.tallies, timer.tallies, (a, b) =>
    difference(MEASURES.f1(a), MEASURES.f1(b)),
  );
  const interruptionRatio = paired(policy.tallies, timer.tallies, (a, b) =>
    b.interruptions === 0 ? null : a.interruptions / b.interruptions,
  );
  const aimMet = (f1Difference.value ?? 0) > 0 && (interruptionRatio.value ?? 1) <= INTERRUPTION_SHARE;
  return { policy: policy.name, against: timer.name, f1Difference, interruptionRatio, aimMet };
}
