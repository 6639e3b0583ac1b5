import { ratio, sum } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import { labelActionSchema } from "@/lib/research/export/tables/attempts";
import { byCondition, detailsOf, type Explained, explain, finishedWith, type Sample } from "../data/sample";
import { countOf, keyed, type Share, shareOf } from "../statistics/describe";

export const ACTIONS = labelActionSchema.options;

export interface Decisions extends Explained {
  conditions: { condition: string; total: number; actions: Record<(typeof ACTIONS)[number], number> }[];
}

export interface Pauses extends Explained {
  /** Those in which someone paused suggestions or set their frequency. */
  conditions: {
    condition: string;
    participants: Share;
    pauses: number;
    shareOfTime: number | null;
    frequencyChanges: number;
  }[];
}

export interface Autocomplete extends Explained {
  conditions: { condition: string; accepted: Share; rejected: number; inFinalCode: number }[];
}

export function decisions(sample: Sample): Decisions {
  const table = detailsOf(sample, "decisions");
  const conditions = table.conditions.map(({ condition, rows }) => ({
    condition,
    total: rows.length,
    actions: keyed(ACTIONS, (action) => countOf(rows, (row) => row.action === action)),
  }));
  return { conditions, explanations: explain(table, conditions, "No policy logged a decision.") };
}

export function pauses(sample: Sample): Pauses {
  const attempts = finishedWith(sample, ["pauses", "paused_seconds", "frequency_changes"]);
  const conditions = byCondition(sample, attempts.rows)
    .map(({ condition, rows }) => ({
      condition,
      participants: shareOf([...groupBy(rows, (row) => row.participant_id).values()], (own) =>
        own.some((row) => row.pauses),
      ),
      pauses: sum(rows.map((row) => row.pauses ?? 0)),
      shareOfTime: ratio(
        sum(rows.map((row) => row.paused_seconds ?? 0)),
        sum(rows.map((row) => row.seconds ?? 0)),
      ),
      frequencyChanges: sum(rows.map((row) => row.frequency_changes ?? 0)),
    }))
    .filter((row) => row.pauses > 0 || row.frequencyChanges > 0);
  return {
    conditions,
    explanations: explain(attempts, conditions, "Nobody paused suggestions or set their frequency."),
  };
}

export function autocomplete(sample: Sample): Autocomplete {
  const table = detailsOf(sample, "completions");
  const conditions = table.conditions.map(({ condition, rows }) => ({
    condition,
    accepted: shareOf(rows, (row) => row.outcome === "accepted"),
    rejected: countOf(rows, (row) => row.outcome === "rejected"),
    inFinalCode: countOf(rows, (row) => row.chars_in_final_code > 0),
  }));
  return { conditions, explanations: explain(table, conditions, "No completion was shown.") };
}
