import { checksum } from "@/lib/base/shared/checksum";
import { LIMITS } from "@/lib/base/shared/limits";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import type { Change } from "@/lib/definitions/events/types/workspace";
import { byKey, changesOf } from "./edits";

import { type Files, pathOf, reduceFiles, textOf } from "./files";

type Edits = Extract<LoggedEvent, { type: "edits" }>;

export interface CodeState {
  files: Files;
  /** The text of the file that changed. */
  code: string;
  time: number;
  /** The snapshot, or the pack of edits, that led here. */
  source: LoggedEvent;
  /** The keystroke that led here. A snapshot has none. */
  edit?: { event: Edits; changes: Change[] };
}

/**
 * Every state of one attempt's code, oldest first; returns whether the log was whole.
 * Each stream starts from its own snapshot, so the newest page decides the last state. But a page that only
 * showed old code, while another still held newer work offline, does not undo that work.
 * Edits that fail their checksum, as those after a missing event do, are passed over.
 */
export function* codeStates(events: readonly LoggedEvent[]): Generator<CodeState, boolean> {
  let intact = true;
  let current = null as { stream: number; files: Files } | null;
  const editing = new Set(events.filter(({ type }) => type === "edits").map(({ stream }) => stream));
  const reached = new Set<number>();
  for (const event of events.toSorted(byKey)) {
    if (event.type === "snapshot") {
      const sum = checksum(event.code);
      if (!editing.has(event.stream) && reached.has(sum) && event.code !== current?.files[pathOf(event)])
        continue;
      reached.add(sum);
      current = { stream: event.stream, files: reduceFiles(current?.files ?? {}, event) };
      yield { files: current.files, code: event.code, time: event.time, source: event };
    } else if (event.type === "edits") {
      const states: CodeState[] = current?.stream === event.stream ? statesIn(event, current.files) : [];
      const after = states.at(-1);
      if (after === undefined || checksum(after.code) !== event.checksum) {
        intact = false;
        continue;
      }
      yield* states;
      current = { stream: event.stream, files: after.files };
      reached.add(event.checksum);
    }
  }
  return intact;
}

/** None if the code outgrows the editor's limit, which no page logs and which could fill the server's memory. */
function statesIn(event: Edits, before: Files): CodeState[] {
  const states: CodeState[] = [];
  let [files, time] = [before, event.time];
  for (const step of event.steps) {
    files = reduceFiles(files, { ...event, steps: [step] });
    const code = textOf(files, pathOf(event));
    time += step[0];
    if (code.length > LIMITS.codeCharacters) return [];
    states.push({ files, code, time, source: event, edit: { event, changes: changesOf(step) } });
  }
  return states;
}

/** The code at a moment, or null if no page had opened the attempt by then. */
export function rebuildCode(
  events: readonly LoggedEvent[],
  until = Infinity,
): { code: string | null; intact: boolean } {
  const states = codeStates(events);
  let code: string | null = null;
  for (let next = states.next(); ; next = states.next()) {
    if (next.done) return { code, intact: next.value };
    if (next.value.time <= until) code = next.value.code;
  }
}
