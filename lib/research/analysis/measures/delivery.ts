import { ratio, sum } from "@/lib/base/shared/arithmetic";
import type { DataRow } from "../data/dataset";
import { detailsOf, type Explained, explain, isFinished, type Sample } from "../data/sample";
import {
  countOf,
  distinct,
  known,
  type Quartiles,
  quartilesOf,
  type Share,
  shareOf,
  tally,
} from "../statistics/describe";

/** Times are in seconds. */
export interface Disruption extends Explained {
  conditions: {
    condition: string;
    shown: number;
    /** Batches that nothing followed before the attempt ended. They are in no quartile. */
    unanswered: number;
    toEither: Quartiles | null;
    toKeystroke: Quartiles | null;
    toInteraction: Quartiles | null;
  }[];
}

type Tally = ReturnType<typeof tally>;

/** Times are in seconds. */
export interface Fidelity extends Explained {
  timing: {
    condition: string;
    /** What the study file asks for. */
    set: { idleSeconds: number; cooldownSeconds: number | null } | null;
    /** Of idle requests alone, since other triggers do not wait for a pause. */
    idle: Quartiles | null;
    interval: Quartiles | null;
    /** From the request to the batch appearing. */
    latency: Quartiles | null;
    shownPerHour: number | null;
    /** Of the batches that were due, those that an instant model would have delivered and this one did not. */
    lostToSlowness: Share;
    notShown: Tally;
  }[];
  calls: {
    condition: string;
    purpose: string;
    degraded: Share;
    /** Of calls that succeeded. */
    latency: Quartiles | null;
    failures: Tally;
    models: string[];
  }[];
}

export function disruption(sample: Sample): Disruption {
  const batches = detailsOf(sample, "batches");
  const conditions = batches.conditions
    .map(({ condition, rows }) => ({ condition, rows: rows.filter(isShown) }))
    .filter(({ rows }) => rows.length > 0)
    .map(({ condition, rows }) => ({
      condition,
      shown: rows.length,
      unanswered: countOf(rows, (row) => row.next_action_ms === null),
      toEither: inSeconds(rows.map((row) => row.next_action_ms)),
      toKeystroke: inSeconds(rows.map((row) => row.next_keystroke_ms)),
      toInteraction: inSeconds(rows.map((row) => row.next_interaction_ms)),
    }));
  return { conditions, explanations: explain(batches, conditions, "No batch was shown.") };
}

export function fidelity(sample: Sample): Fidelity {
  const batches = detailsOf(sample, "batches");
  const timed = sample.attempts.filter((row) => isFinished(row) && row.seconds !== null);
  const timing = batches.conditions.map(({ condition, rows }) => {
    const settings = sample.study?.conditions[condition]?.assistant?.suggestions;
    const idle = rows.filter((row) => row.trigger === "idle");
    const shown = rows.filter(isShown);
    const attempts = timed.filter((row) => row.condition === condition);
    const hours = sum(attempts.map((row) => row.seconds ?? 0)) / 3600;
    const others = rows.filter((row) => row.outcome !== "shown");
    return {
      condition,
      // A randomised cooldown counts from the draw, and the interval from the card.
      set: settings
        ? {
            idleSeconds: settings.idleSeconds,
            cooldownSeconds: settings.randomise ? null : settings.cooldownSeconds,
          }
        : null,
      idle: inSeconds(idle.map((row) => row.idle_ms)),
      interval: inSeconds(idle.map((row) => row.interval_ms)),
      latency: inSeconds(shown.map((row) => row.latency_ms)),
      shownPerHour: ratio(countOf(attempts.flatMap(batches.rowsOf), isShown), hours),
      lostToSlowness: shareOf(rows.filter(wasDue), wasTooSlow),
      notShown: tally(others.map(({ outcome, reason }) => (reason ? `${outcome}: ${reason}` : outcome))),
    };
  });

  const modelCalls = detailsOf(sample, "model_calls");
  const calls = modelCalls.conditions.flatMap(({ condition, rows: all }) =>
    distinct(all.map((row) => row.purpose))
      .sort()
      .map((purpose) => {
        const rows = all.filter((row) => row.purpose === purpose);
        return {
          condition,
          purpose,
          degraded: shareOf(rows, (row) => row.degraded),
          latency: inSeconds(rows.filter((row) => row.outcome === "ok").map((row) => row.latency_ms)),
          failures: tally(rows.filter((row) => row.degraded).map((row) => row.outcome)),
          models: distinct(known(rows.map((row) => row.reported_model))).sort(),
        };
      }),
  );
  return {
    timing,
    calls,
    explanations: [...batches.explanations, ...explain(modelCalls, calls, "No model was called.")],
  };
}

function isShown({ outcome }: DataRow<"batches">): boolean {
  return outcome === "shown";
}

/** A prefetched batch that was dropped before its moment would not have appeared with any model. */
function wasDue({ outcome, reason, prefetched, latency_ms, due_ms }: DataRow<"batches">): boolean {
  if (outcome === "pending" || reason === "silent") return false;
  if (!prefetched || outcome !== "discarded") return true;
  return latency_ms !== null && due_ms !== null && latency_ms > due_ms;
}

/** A batch that is due appears as soon as it arrives, so one that was overtaken had not arrived in time. */
function wasTooSlow({ outcome, reason }: DataRow<"batches">): boolean {
  if (outcome === "failed") return reason === "timeout";
  return outcome === "discarded" && (reason === "stale" || reason === "replaced");
}

function inSeconds(milliseconds: (number | null)[]): Quartiles | null {
  return quartilesOf(known(milliseconds).map((value) => value / 1000));
}
