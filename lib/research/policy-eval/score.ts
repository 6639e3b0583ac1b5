import { ratio } from "@/lib/base/shared/arithmetic";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import type { Conduct, Interruption, Label, Reference } from "./trace";

/** How long after its label help is still in time. Unlabelled time is cut into points this long. */
export const TOLERANCE_MS = 30_000;
/** The credit for speaking at the right moment with another action than the reference's. */
const OTHER_ACTION = 0.5;

/** Counts that add up over traces and people. Every measure is a ratio of them. */
export const EMPTY_TALLY = {
  ms: 0,
  interruptions: 0,
  requests: 0,
  overtaken: 0,
  hits: 0,
  falseAlarms: 0,
  misses: 0,
  points: 0,
  credit: 0,
  insights: 0,
  grounding: 0,
};
export type Tally = typeof EMPTY_TALLY;
const COUNTS = Object.keys(EMPTY_TALLY) as (keyof Tally)[];

export function addTallies(tallies: Iterable<Tally>, weight = 1): Tally {
  const total = { ...EMPTY_TALLY };
  for (const tally of tallies) for (const count of COUNTS) total[count] += tally[count] * weight;
  return total;
}

export function wantsHelp(label: Label): boolean {
  return label.action !== "silence" && label.action !== "disputed";
}

export function covers(label: Label, time: number): boolean {
  return label.time <= time && time <= label.time + TOLERANCE_MS;
}

export function creditFor(chosen: Action, reference: Label["action"]): number {
  return reference === "help" || reference === chosen ? 1 : OTHER_ACTION;
}

/** One to one. Each interruption takes the earliest label still open, which makes the most pairs. */
function match(interruptions: Interruption[], wanted: Label[]): Map<Interruption, Label> {
  const pairs = new Map<Interruption, Label>();
  let next = 0;
  for (const interruption of interruptions) {
    while ((wanted[next]?.time ?? Infinity) + TOLERANCE_MS < interruption.time) next++;
    const label = wanted[next];
    if (label && covers(label, interruption.time)) {
      pairs.set(interruption, label);
      next++;
    }
  }
  return pairs;
}

/** The decision points at which silence is right, as [from, to). They are the same for every policy. */
function* quietPoints({ labels, reviewed }: Reference): Iterable<[number, number]> {
  for (const [start, end] of reviewed) {
    let from = start;
    const within = labels.filter(({ time }) => time <= end && time + TOLERANCE_MS >= start);
    for (const label of [...within, null]) {
      for (const to = label?.time ?? end; from < to; from += TOLERANCE_MS) {
        yield [from, Math.min(from + TOLERANCE_MS, to)];
      }
      if (label?.action === "silence") yield [label.time, label.time + TOLERANCE_MS + 1];
      if (label) from = label.time + TOLERANCE_MS + 1;
    }
  }
}

function lineF1(cited: number[], [first, last]: [number, number]): number {
  const shared = cited.filter((line) => first <= line && line <= last).length;
  return (2 * shared) / (cited.length + last - first + 1);
}

/** Scores one trace. With `since`, Decision Quality counts only the points from that time on. */
export function score(conduct: Conduct, reference: Reference, since = 0): Tally {
  const { interruptions, requests, overtaken } = conduct;
  const { labels, reviewed } = reference;
  const wanted = labels.filter(wantsHelp);
  const pairs = match(interruptions, wanted);
  const falseAlarms = interruptions.filter((interruption) => {
    const { time } = interruption;
    const disputed = labels.some((label) => label.action === "disputed" && covers(label, time));
    return !pairs.has(interruption) && !disputed && reviewed.some(([from, to]) => from <= time && time <= to);
  });
  const tally = {
    ...EMPTY_TALLY,
    ms: reference.end,
    interruptions: interruptions.length,
    requests,
    overtaken,
    hits: pairs.size,
    falseAlarms: falseAlarms.length,
    misses: wanted.length - pairs.size,
    points: wanted.filter(({ time }) => time >= since).length,
  };
  for (const [{ action, insights = [] }, label] of pairs) {
    if (label.time >= since) tally.credit += creditFor(action, label.action);
    if (!label.lines) continue;
    tally.insights += insights.length;
    for (const cited of insights) tally.grounding += lineF1(cited, label.lines);
  }
  for (const [from, to] of quietPoints(reference)) {
    if (from < since) continue;
    tally.points++;
    if (!falseAlarms.some(({ time }) => from <= time && time < to)) tally.credit++;
  }
  return tally;
}

/** Null where a measure does not apply. */
export const MEASURES = {
  interruptionsPerHour: (tally) => ratio(tally.interruptions, tally.ms / 3_600_000),
  overtakenShare: (tally) => ratio(tally.overtaken, tally.requests),
  precision: (tally) => ratio(tally.hits, tally.hits + tally.falseAlarms),
  recall: (tally) => ratio(tally.hits, tally.hits + tally.misses),
  f1: (tally) => ratio(2 * tally.hits, 2 * tally.hits + tally.falseAlarms + tally.misses),
  idq: (tally) => ratio(tally.credit, tally.points),
  contextGrounding: (tally) => ratio(tally.grounding, tally.insights),
} satisfies Record<string, (tally: Tally) => number | null>;
export type Measure = keyof typeof MEASURES;
