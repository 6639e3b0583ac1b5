import { checksum } from "@/lib/base/shared/checksum";
import { LIMITS } from "@/lib/base/shared/limits";
import type { LoggedEvent } from "@/lib/definitions/events/event";
import type { Change } from "@/lib/definitions/events/types/workspace";
import { byKey, changesOf } from "./edits";
import { type Code, changesFiles, type Files, pathOf, reduceFiles, sameCode, textOf } from "./files";

type Edits = Extract<LoggedEvent, { type: "edits" }>;

export interface CodeState {
  files: Files;
  /** The file that changed, and its text. */
  path: string;
  code: string;
  time: number;
  /** The snapshot, the pack of edits, or the change to a whole file that led here. */
  source: LoggedEvent;
  /** The keystroke that led here, if one did. */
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
  const changes = events.filter(changesFiles).sort(byKey);
  const editing = new Set(changes.filter(({ type }) => type !== "snapshot").map(({ stream }) => stream));
  // Only a page that never edited needs this, and most logs have none.
  const hasOnlooker = changes.some(({ stream }) => !editing.has(stream));
  const reached = new Set<number>();
  for (const event of changes) {
    let states: CodeState[] = [];
    if (event.type === "snapshot") {
      const state = stateAfter(event, {});
      const isOld = !editing.has(event.stream) && reached.has(checksumOf(state.files));
      if (isOld && !sameCode(state.files, current?.files ?? null)) continue;
      states = [state];
    } else if (current?.stream === event.stream) {
      states = event.type === "edits" ? statesIn(event, current.files) : [stateAfter(event, current.files)];
    }
    const after = states.at(-1);
    if (after === undefined || (event.type === "edits" && checksum(after.code) !== event.checksum)) {
      intact = false;
      continue;
    }
    yield* states;
    current = { stream: event.stream, files: after.files };
    if (hasOnlooker) reached.add(checksumOf(after.files));
  }
  return intact;
}

function checksumOf(files: Files): number {
  return Object.entries(files).reduce((sum, [path, text]) => sum + checksum(`${path}\n${text}`), 0);
}

function stateAfter(source: LoggedEvent, before: Files): CodeState {
  const [files, path] = [reduceFiles(before, source), pathOf(source)];
  return { files, path, code: textOf(files, path), time: source.time, source };
}

/** None if the code outgrows the editor's limit, which no page logs and which could fill the server's memory. */
function statesIn(event: Edits, before: Files): CodeState[] {
  const states: CodeState[] = [];
  const path = pathOf(event);
  let [files, time] = [before, event.time];
  for (const step of event.steps) {
    files = reduceFiles(files, { ...event, steps: [step] });
    const code = textOf(files, path);
    time += step[0];
    if (code.length > LIMITS.codeCharacters) return [];
    states.push({ files, path, code, time, source: event, edit: { event, changes: changesOf(step) } });
  }
  return states;
}

/** The code at a moment, or null if no page had opened the attempt by then. */
export function rebuildCode(
  events: readonly LoggedEvent[],
  until = Infinity,
): { code: Code | null; intact: boolean } {
  const isProject = events.some((event) => event.type === "snapshot" && event.files);
  const states = codeStates(events);
  let code: Code | null = null;
  for (let next = states.next(); ; next = states.next()) {
    if (next.done) return { code, intact: next.value };
    if (next.value.time <= until) code = isProject ? next.value.files : next.value.code;
  }
}
