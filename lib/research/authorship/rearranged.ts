import type { Change } from "@/lib/definitions/events/types/workspace";
import { characters } from "./authors";
import { lineAt, type MarkedCode, markAll, respaced, sliceMarked, withLineEnd } from "./marked-code";

/** What one key types when the editor closes a bracket or quote. */
const CLOSED_PAIR = /^(?:\(\)|\[\]|\{\}|""|'')$/;
const BLANK = /^[ \t]*$/;

/**
 * The editor logs its line commands as typing, but each has a shape that typing lacks. For each change of a
 * keystroke, this gives the inserted text with the marks of the code that it was made from, or undefined if it is
 * new. The editor lists a keystroke's changes last first, so every offset holds in `before`.
 */
export function rearranged(before: MarkedCode, changes: readonly Change[]): (MarkedCode | undefined)[] {
  const removed = changes.flatMap(([offset, deleted, text]) =>
    text === "" ? sliceMarked(before, offset, deleted) : [],
  );
  return changes.map(([offset, deleted, text]) => {
    if (text === "" || (deleted === 0 && text.length === 1 && removed.length === 0)) return undefined;
    if (deleted > 0) {
      const old = sliceMarked(before, offset, deleted);
      // Join Lines writes the lines anew with less white space.
      return old.code.includes("\n") ? respaced(old, text) : indented(before, offset, old, text);
    }
    return (
      moved(removed, text) ??
      (text.length > 1 ? indented(before, offset, markAll("", ""), text) : undefined) ??
      commented(before, offset, text) ??
      duplicated(before, offset, text)
    );
  });
}

/** Move Line deletes a line, and inserts it elsewhere with its line end on the other side. */
function moved(removed: MarkedCode[], text: string): MarkedCode | undefined {
  for (const [index, piece] of removed.entries()) {
    const forms = [piece];
    if (piece.code.startsWith("\n")) forms.push(rotated(piece, 1));
    if (piece.code.endsWith("\n")) forms.push(rotated(piece, -1));
    const form = forms.find(({ code }) => code === text);
    if (!form) continue;
    removed.splice(index, 1);
    return form;
  }
}

function rotated({ code, marks }: MarkedCode, by: number): MarkedCode {
  return { code: code.slice(by) + code.slice(0, by), marks: marks.slice(by) + marks.slice(0, by) };
}

/** Copy Line Down inserts lines above themselves, Copy Line Up below, and Duplicate Selection after the selection. */
function duplicated(before: MarkedCode, offset: number, text: string): MarkedCode | undefined {
  if (text.trim() === "" || characters(text) < 2 || CLOSED_PAIR.test(text)) return;
  const ended = withLineEnd(before);
  if (text.endsWith("\n") && ended.code.startsWith(text, offset))
    return sliceMarked(ended, offset, text.length);
  if (text.startsWith("\n") && ended.code.endsWith(`${text.slice(1)}\n`, offset + 1)) {
    return rotated(sliceMarked(ended, offset + 1 - text.length, text.length), -1);
  }
  if (before.code.endsWith(text, offset)) return sliceMarked(before, offset - text.length, text.length);
}

/** The mark of a line's first character, if the offset lies in the indentation before it. */
function markAfterIndentation(before: MarkedCode, offset: number): string | undefined {
  const { start, line } = lineAt(before, offset);
  const first = line.code.search(/\S/);
  return first >= offset - start ? line.marks[first] : undefined;
}

/** Indent and Outdent write a line's indentation anew. What was there keeps its marks, and the rest is the line's. */
function indented(before: MarkedCode, offset: number, old: MarkedCode, text: string): MarkedCode | undefined {
  if (!BLANK.test(text) || !BLANK.test(old.code)) return;
  const mark = markAfterIndentation(before, offset) ?? old.marks.at(-1);
  if (mark) return { code: text, marks: old.marks.slice(0, text.length).padEnd(text.length, mark) };
}

/** Comment signs belong with the code that they turn off. Typed by hand, they come one character at a time. */
function commented(before: MarkedCode, offset: number, text: string): MarkedCode | undefined {
  let mark: string | undefined;
  if (text === "# ") mark = markAfterIndentation(before, offset);
  if (text === "''' ") mark = before.marks[offset];
  if (text === " '''") mark = before.marks[offset - 1];
  return mark === undefined ? undefined : markAll(text, mark);
}
