import { checksum } from "@/lib/base/shared/checksum";
import type { TimedEvent } from "@/lib/definitions/events/event";
import { damagedLogs } from "@/lib/definitions/events/log-faults";
import type { Action } from "@/lib/definitions/study/schema/suggestion";

/** A longer gap in the work counts as this long: the person had most likely left. */
export const GAP_CAP_MS = 5 * 60_000;

/** What should have happened at a moment. Help is any action at all; disputed is neither hit nor miss. */
export interface Label {
  time: number;
  action: Action | "help" | "silence" | "disputed";
  lines?: [first: number, last: number];
}

/** Whose labels an export is scored against: those made in the replay, or the answers given in the moment. */
export const LABELLERS = ["researcher", "participant"] as const;
export type Labeller = (typeof LABELLERS)[number];

/** A line as a number that no line of another file of a project has. */
export function lineKey(line: number, path?: string): number {
  return line + (path ? checksum(path) * 2 ** 20 : 0);
}

/** A batch shown unasked. */
export interface Interruption {
  time: number;
  action: Action;
  batch?: string;
  /** For each insight that was really shown, the lines it cited; none if a citation was false. */
  insights?: number[][];
}

/** What a policy did over one trace. */
export interface Conduct {
  interruptions: Interruption[];
  /** Batches asked for unprompted, and how many of them typing overtook. */
  requests: number;
  overtaken: number;
}

/** All that a policy is given: what one person did in one stretch of work. Time counts from 0. */
export interface Work {
  person: string;
  events: TimedEvent[];
  end: number;
}

/** What the policy's conduct is scored against. */
export interface Reference {
  person: string;
  end: number;
  /** In time order. */
  labels: Label[];
  /** The stretches that somebody has labelled, in which no label means that silence was right. */
  reviewed: [from: number, to: number][];
}

export interface Trace {
  work: Work;
  reference: Reference;
  /** What the assistant really did, where the source says. */
  recorded?: { condition: string; conduct: Conduct };
}

export interface TraceSource {
  format: "interject" | "progsnap2";
  notes: string[];
  /** Reads them afresh each time, so that only one is in memory. */
  traces(): AsyncIterable<Trace> | Iterable<Trace>;
}

/** Says who is left out of the traces, and whose are doubtful. */
export function participantNotes(someExcluded: boolean, damaged: readonly string[]): string[] {
  return [
    ...(someExcluded ? ["Excluded participants are left out."] : []),
    ...(damaged.length > 0 ? [`${damagedLogs(damaged)}. The events that can be read are included.`] : []),
  ];
}

/** Maps source times to a clock that starts at 0 and caps the gaps between the sorted times given. */
export function cappedClock(times: readonly number[]): (time: number) => number {
  const capped: number[] = [];
  for (const [index, time] of times.entries()) {
    capped.push((capped[index - 1] ?? 0) + Math.min(GAP_CAP_MS, time - (times[index - 1] ?? time)));
  }
  return (time) => {
    let low = 0;
    for (let high = times.length - 1; low < high; ) {
      const middle = Math.ceil((low + high) / 2);
      if ((times[middle] ?? 0) <= time) low = middle;
      else high = middle - 1;
    }
    return (capped[low] ?? 0) + Math.min(GAP_CAP_MS, Math.max(0, time - (times[low] ?? time)));
  };
}
