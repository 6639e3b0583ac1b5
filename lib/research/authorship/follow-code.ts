import type { LoggedEvent } from "@/lib/definitions/events/event";
import { type CodeState, codeStates } from "@/lib/definitions/files/rebuild-code";
import { markOf } from "./authors";
import { Authorship } from "./authorship";
import { type MarkedCode, rewrite } from "./marked-code";

export interface AttemptLog {
  starter: string;
  /** The code sent with Submit or Skip. */
  handedIn: string | null;
  closedAt: number | null;
  events: readonly LoggedEvent[];
}

export interface FinalCode {
  final: MarkedCode;
  /** How many of the states that were followed lead up to it. Later ones came after the attempt's end. */
  states: number;
  /** Every checksum held, and the edits give the code that was handed in. */
  intact: boolean;
  markFor(sourceId: string): string;
}

/** Goes through an attempt's edits to its final code: what was handed in, or else what stood at the close. */
export function followCode(
  { starter, handedIn, closedAt, events }: AttemptLog,
  onState?: (marked: MarkedCode, state: CodeState) => void,
): FinalCode {
  const authorship = new Authorship(starter, events);
  let inTime = { final: authorship.current, states: 0 };
  // The browser's idea of the time is a little off, so a submission is found by its text.
  let matching = handedIn === starter ? inTime : null;
  const states = codeStates(events);
  let next = states.next();
  for (let count = 1; !next.done; next = states.next(), count++) {
    const reached = { final: authorship.advance(next.value), states: count };
    onState?.(reached.final, next.value);
    if (closedAt === null || next.value.time <= closedAt) inTime = reached;
    if (next.value.code === handedIn) matching = reached;
  }
  const markFor = (sourceId: string): string => authorship.markFor(sourceId);
  if (handedIn === null || matching) return { ...(matching ?? inTime), intact: next.value, markFor };
  const final = rewrite(inTime.final, handedIn, () => markOf("unknown"));
  return { final, states: inTime.states, intact: false, markFor };
}
