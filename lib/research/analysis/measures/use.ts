import { ratio, sum } from "@/lib/base/shared/arithmetic";
import { groupBy } from "@/lib/base/shared/group-by";
import type { InteractionKind } from "@/lib/research/export/tables/assistant";
import {
  byCondition,
  detailsOf,
  type Explained,
  explain,
  finishedWith,
  perParticipant,
  type Sample,
} from "../data/sample";
import { clusteredMean, keyed, type Mean } from "../statistics/describe";

export const USE_COUNTS = [
  "suggestions_shown",
  "expands",
  "previews",
  "accepts",
  "copies",
  "requests",
  "messages",
] as const;
export const TIMELINE_KINDS = [
  "expand",
  "preview",
  "accept",
  "copy",
  "request",
] as const satisfies InteractionKind[];
export const AUTHORS = ["starter", "typed", "assistant", "pasted", "unknown"] as const;

export interface Use extends Explained {
  perTask: { condition: string; n: number; counts: Record<(typeof USE_COUNTS)[number], Mean> }[];
}

export interface Timeline {
  participant: string;
  period: number;
  /** Seconds into the period. */
  seconds: Record<(typeof TIMELINE_KINDS)[number], number[]>;
}

export interface Timelines extends Explained {
  /** Each condition's busiest first. */
  conditions: { condition: string; timelines: Timeline[] }[];
}

export interface Authorship extends Explained {
  conditions: {
    condition: string;
    n: number;
    characters: Record<(typeof AUTHORS)[number], number>;
    /** The assistant's share of what was added to the starter. */
    assistantShareOfAdded: number | null;
  }[];
}

export function use(sample: Sample): Use {
  const { rows: attempts, explanations } = finishedWith(sample, USE_COUNTS);
  const perTask = byCondition(sample, attempts).map(({ condition, rows }) => ({
    condition,
    n: rows.length,
    counts: keyed(USE_COUNTS, (column) => clusteredMean(perParticipant(rows, (row) => row[column]))),
  }));
  return { perTask, explanations };
}

export function timelines(sample: Sample): Timelines {
  const interactions = detailsOf(sample, "interactions");
  const opened = sample.attempts.filter((row) => row.status !== "not_reached");
  const size = ({ seconds }: Timeline): number => Object.values(seconds).flat().length;
  const conditions = byCondition(sample, opened)
    .map(({ condition, rows }) => {
      const periods = groupBy(rows, (row) => `${row.period} ${row.participant_id}`);
      const timelines = [...periods.values()].flatMap((attempts): Timeline | [] => {
        const [first] = attempts;
        const done = attempts.flatMap(interactions.rowsOf);
        const seconds = keyed(TIMELINE_KINDS, (kind) =>
          done
            .filter((row) => row.kind === kind)
            .map((row) => row.period_seconds)
            .sort((a, b) => a - b),
        );
        return first ? { participant: first.participant_id, period: first.period, seconds } : [];
      });
      return { condition, timelines: timelines.sort((a, b) => size(b) - size(a)) };
    })
    // A plain chat has copies and nothing else.
    .filter(({ timelines }) => timelines.some((timeline) => size(timeline) > timeline.seconds.copy.length));
  return {
    conditions,
    explanations: explain(interactions, conditions, "Nobody has interacted with a suggestion."),
  };
}

export function authorship(sample: Sample): Authorship {
  const { rows: attempts, explanations } = finishedWith(sample, [
    "chars_starter",
    "chars_typed",
    "chars_assistant",
    "chars_pasted",
  ]);
  const conditions = byCondition(sample, attempts).map(({ condition, rows }) => {
    const characters = keyed(AUTHORS, (author) => sum(rows.map((row) => row[`chars_${author}`] ?? 0)));
    const added = sum(Object.values(characters)) - characters.starter;
    return {
      condition,
      n: rows.length,
      characters,
      assistantShareOfAdded: ratio(characters.assistant, added),
    };
  });
  return { conditions, explanations };
}
