import type { LoggedEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import { byKey, isOwnEdit, shifted } from "@/lib/definitions/files/edits";
import { mergeChange } from "@/lib/definitions/files/merge-change";
import { codeStates } from "@/lib/definitions/files/rebuild-code";

/** These changes arrive complete, so they are never half-typed. */
const COMPLETE_ORIGINS: Origin[] = ["preview", "reset", "agent", "agent_undo"];

/** The statement that is being typed. */
interface OpenEdit {
  cursor: number;
  /** Whether it has changed more than white space. */
  hasText: boolean;
}

/**
 * The states of one attempt's code in which no line was half-typed, oldest first, up to a moment.
 *
 * An edit is a series of keystrokes in one statement. It is finished by Enter, or by the next keystroke if that is
 * in another statement or follows a run. A paste of several lines is finished at once. An agent's edit to other
 * lines finishes nothing, and is carried back to the last finished state. Uses the `snapshot`, `edits` and
 * `run_started` events.
 */
export function* finishedStates(events: readonly LoggedEvent[], until = Infinity): Generator<string> {
  const runs = events.filter(({ type }) => type === "run_started").sort((a, b) => byKey(b, a));
  let before: string | undefined;
  let finished = "";
  let open = null as OpenEdit | null;
  for (const { code, time, edit } of codeStates(events)) {
    // A reload shows the same code again, and typing may carry on in the same line.
    if (time > until || code === before) continue;
    const carried =
      open && edit && !isOwnEdit(edit.event)
        ? mergeChange({ base: before ?? "", changed: code, current: finished })
        : null;
    if (open && edit && carried !== null) {
      open = { ...open, cursor: shifted(open.cursor, edit.changes) };
      [before, finished] = [code, carried];
      yield finished;
      continue;
    }
    const change = edit && mainChange(edit.changes);
    let hasRun = false;
    for (let run = runs.at(-1); edit && run && byKey(run, edit.event) < 0; run = runs.at(-1)) {
      hasRun = true;
      runs.pop();
    }
    if (open && before !== undefined && (!change || hasRun || !continues(open, before, change))) {
      finished = before;
      yield finished;
      open = null;
    }
    if (!edit || !change || COMPLETE_ORIGINS.includes(edit.event.origin)) open = null;
    else open = afterKeystroke(open, { before: before ?? "", code, change, changes: edit.changes });
    if (!open) {
      finished = code;
      yield finished;
    }
    before = code;
  }
}

/** A keystroke can have other changes too: those of other cursors, or the removal of unused indentation. */
function mainChange(changes: Change[]): Change | undefined {
  return changes.find(([, , inserted]) => inserted !== "") ?? changes[0];
}

function continues({ cursor }: OpenEdit, code: string, [offset, deleted]: Change): boolean {
  const nearest = Math.min(Math.max(cursor, offset), offset + deleted);
  return inOneStatement(code, cursor, nearest);
}

/** The edit that is still open after a keystroke, or null if the keystroke finished it. */
function afterKeystroke(
  open: OpenEdit | null,
  { before, code, change, changes }: { before: string; code: string; change: Change; changes: Change[] },
): OpenEdit | null {
  const [offset, deleted, inserted] = change;
  const start = shifted(offset, changes.slice(changes.indexOf(change) + 1));
  const cursor = start + inserted.length;
  const hasText = Boolean(open?.hasText) || /\S/.test(inserted + before.slice(offset, offset + deleted));
  return hasText && !inOneStatement(code, start, cursor) ? null : { cursor, hasText };
}

/** Comments, strings (finished or not), escaped line ends, brackets and line ends. */
const TOKENS =
  /#.*|("""|''')(?:\\[\s\S]|[^\\])*?(?:\1|$)|(["'])(?:\\[\s\S]|(?!\2)[^\\\n])*\2?|\\\n|[()[\]{}\n]/g;

/** Whether two offsets lie in one logical line of Python. The code does not have to parse. */
function inOneStatement(code: string, one: number, other: number): boolean {
  const [start, end] = [Math.min(one, other), Math.max(one, other)];
  if (!code.slice(start, end).includes("\n")) return true;
  let depth = 0;
  for (const { 0: token, index } of code.slice(0, end).matchAll(TOKENS)) {
    if ("([{".includes(token)) depth += 1;
    else if (")]}".includes(token)) depth = Math.max(depth - 1, 0);
    else if (token === "\n" && depth === 0 && index >= start) return false;
  }
  return true;
}
