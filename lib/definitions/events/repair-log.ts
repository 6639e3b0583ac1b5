import { type LoggedEvent, SERVER_STREAM } from "./event";
import type { LogFault } from "./log-faults";
import type { Step } from "./types/workspace";

/** A page's clock is within seconds of the server's, so this is generous. */
const CLOCK_SLACK_MS = 3_600_000;

type Received = LoggedEvent & { receivedAt: number };

export interface RepairedLog<Event> {
  events: Event[];
  faults: LogFault[];
}

/**
 * Makes one participant's whole log safe to derive from. A page can claim any time, but nothing happens before the
 * log begins or after the server received it. Such an event keeps its content, since later edits build on it.
 */
export function repairLog<Event extends Received>(stored: readonly Event[]): RepairedLog<Event> {
  const faults: LogFault[] = [];
  const began = stored.reduce((first, { receivedAt }) => Math.min(first, receivedAt), Infinity);
  const events = stored.map((event): Event => {
    const { type, time, receivedAt, attempt } = event;
    if (type === "unrecognised") faults.push({ kind: "unreadable", attempt, events: 1 });
    if (type === "oversized") faults.push({ kind: "oversized", attempt, events: 1 });
    const steps = event.type === "edits" ? event.steps : [];
    const end = steps.reduce((at, [delay]) => at + delay, time);
    const possible = time >= began - CLOCK_SLACK_MS && end <= receivedAt + CLOCK_SLACK_MS;
    if (possible || event.stream === SERVER_STREAM || type === "unrecognised") return event;
    faults.push({ kind: "time", attempt, events: 1 });
    const atOnce = steps.map(([, ...changes]): Step => [0, ...changes]);
    return { ...event, time: receivedAt, ...(type === "edits" && { steps: atOnce }) };
  });
  return { events, faults };
}
