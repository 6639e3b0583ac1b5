import { mapValues } from "@/lib/base/shared/map-values";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import { type Code, codeLike, type Files, filesOf, sameCode } from "@/lib/definitions/files/files";
import { type CodeState, codeStates } from "@/lib/definitions/files/rebuild-code";
import { Authorship } from "./authorship";
import { explained, joined, type MarkedCode, type MarkedFiles } from "./marked-code";

export interface AttemptLog {
  starter: Code;
  /** A project's read-only text files, which a participant can copy from. */
  readOnly?: Files;
  /** The code sent with Submit or Skip. */
  handedIn: Code | null;
  closedAt: number | null;
  events: readonly LoggedEvent[];
}

export interface FinalCode {
  code: Code;
  files: MarkedFiles;
  /** Those files as one text. */
  final: MarkedCode;
  /** How many of the states that were followed lead up to it. Later ones came after the attempt's end. */
  states: number;
  /** Every checksum held, and the edits give the code that was handed in. */
  intact: boolean;
  markFor(sourceId: string): string;
}

/** Goes through an attempt's edits to its final code: what was handed in, or else what stood at the close. */
export function followCode(
  { starter, readOnly = {}, handedIn, closedAt, events }: AttemptLog,
  onState?: (marked: MarkedFiles, state: CodeState) => void,
): FinalCode {
  const authorship = new Authorship(filesOf(starter), readOnly, events);
  const sent = handedIn === null ? null : filesOf(handedIn);
  let inTime = { files: authorship.marked, states: 0 };
  // The browser's idea of the time is a little off, so a submission is found by its text.
  let matching = sameCode(sent, starter) ? inTime : null;
  const states = codeStates(events);
  let next = states.next();
  for (let count = 1; !next.done; next = states.next(), count++) {
    const reached = { files: authorship.advance(next.value), states: count };
    onState?.(reached.files, next.value);
    if (closedAt === null || next.value.time <= closedAt) inTime = reached;
    if (sameCode(next.value.files, sent)) matching = reached;
  }
  const last = matching ?? inTime;
  const isExplained = sent === null || matching !== null;
  const files = isExplained ? last.files : mapValues(sent, (code, path) => explained(last.files[path], code));
  return {
    code: codeLike(
      starter,
      mapValues(files, ({ code }) => code),
    ),
    files,
    final: joined(files),
    states: last.states,
    intact: isExplained && next.value,
    markFor: (sourceId) => authorship.markFor(sourceId),
  };
}
