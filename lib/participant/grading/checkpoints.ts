import type { LoggedEvent } from "@/lib/definitions/events/event";
import { byKey } from "@/lib/definitions/files/edits";

/** Of runs, of moments and of minutes, in one attempt. Later ones are not scored. */
const MOST_OF_A_KIND = 2000;
const MINUTE = 60_000;

export const CHECKPOINT_KINDS = ["minute", "run", "moment", "window_end", "end"] as const;

export type LoggedMoment = Extract<LoggedEvent, { type: "moment" }>;

/** A time at which an attempt's code is scored. */
export interface Checkpoint {
  kind: (typeof CHECKPOINT_KINDS)[number];
  time: number;
  /** How long the attempt had been open. Time while it was closed, before extra time reopened it, is left out. */
  seconds: number;
  /** The number of the moment that it is at, or whose window it ends. */
  moment?: number;
}

/** `passed` is null where edits are missing from the log, so that the code is not known. */
export type ScoredCheckpoint = Checkpoint & { passed: number | null; total: number };

/** An attempt's moments, by number. If two pages were open and both had one, the newer page's counts. */
export function momentsIn(events: readonly LoggedEvent[], closedAt: number | null): LoggedMoment[] {
  const logged = events.filter((event) => event.type === "moment").sort(byKey);
  return [...new Map(logged.map((moment) => [moment.number, moment])).values()]
    .filter(({ time }) => closedAt === null || time < closedAt)
    .sort((a, b) => a.number - b.number);
}

/** Where a moment's window ends. One that the attempt's end cuts short ends with the attempt. */
export function windowOf(
  { time }: LoggedMoment,
  windowSeconds: number,
  closedAt: number | null,
): { end: number; isCut: boolean } {
  const end = time + Math.round(windowSeconds * 1000);
  return closedAt !== null && closedAt <= end ? { end: closedAt, isCut: true } : { end, isCut: false };
}

interface ClosedAttempt {
  events: readonly LoggedEvent[];
  openedAt: number;
  closedAt: number;
  /** Undefined in a condition that is not randomised. */
  windowSeconds: number | undefined;
}

function openSpans({ events, openedAt, closedAt }: ClosedAttempt): { from: number; to: number }[] {
  const timesOf = (type: LoggedEvent["type"]): number[] =>
    events.flatMap((event) => (event.type === type ? event.time : [])).sort((a, b) => a - b);
  const [starts, ends] = [[openedAt, ...timesOf("attempt_opened").slice(1)], timesOf("attempt_closed")];
  return starts.map((from, index) => ({
    from,
    to: Math.max(from, index < starts.length - 1 ? (ends[index] ?? from) : closedAt),
  }));
}

/**
 * In time order. `upTo` is the event at which the code is taken, which is exact whatever the page's clock did.
 * Whole minutes are there because runs and moments come more often in some conditions than in others.
 */
export function checkpointsOf(attempt: ClosedAttempt): (Checkpoint & { upTo?: LoggedEvent })[] {
  const { events, closedAt, windowSeconds } = attempt;
  const spans = openSpans(attempt);
  const openMs = (time: number): number =>
    spans.reduce((ms, { from, to }) => ms + Math.max(0, Math.min(time, to) - from), 0);
  const at = (kind: Checkpoint["kind"], time: number): Checkpoint => ({
    kind,
    time,
    seconds: openMs(time) / 1000,
  });

  const minutes: Checkpoint[] = [];
  for (const { from, to } of spans) {
    const first = from + minutes.length * MINUTE - openMs(from);
    for (let time = first; time < to && minutes.length < MOST_OF_A_KIND; time += MINUTE)
      minutes.push(at("minute", time));
  }
  const runs = events
    .filter(({ type, time }) => type === "run_started" && time < closedAt)
    .slice(0, MOST_OF_A_KIND)
    .map((run) => ({ ...at("run", run.time), upTo: run }));
  const moments = momentsIn(events, closedAt)
    .filter(({ unavailable }) => !unavailable)
    .slice(0, MOST_OF_A_KIND)
    .flatMap((moment) => {
      if (windowSeconds === undefined) return [];
      const { end } = windowOf(moment, windowSeconds, closedAt);
      return [
        { ...at("moment", moment.time), moment: moment.number, upTo: moment },
        { ...at("window_end", end), moment: moment.number },
      ];
    });
  return [...minutes, ...runs, ...moments, at("end", closedAt)].sort((a, b) => a.time - b.time);
}
