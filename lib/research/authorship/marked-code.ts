import { diffLines } from "diff";
import { markOf } from "./authors";

/** Code with one mark for each UTF-16 unit. Marks are a string so that they are cut and joined as the code is. */
export interface MarkedCode {
  code: string;
  marks: string;
}

export type MarkedFiles = Readonly<Record<string, MarkedCode>>;

/** Puts `inserted` in the place of `deleted` units. */
export interface Patch {
  offset: number;
  deleted: number;
  inserted: MarkedCode;
}

/** Past this many differing lines, two texts count as unrelated, which keeps the comparison quick. */
const MAX_DIFFERING_LINES = 1000;

export function markAll(code: string, mark: string): MarkedCode {
  return { code, marks: mark.repeat(code.length) };
}

/** All the files as one text, for counting. */
export function joined(files: MarkedFiles): MarkedCode {
  const all = Object.values(files);
  return { code: all.map(({ code }) => code).join(""), marks: all.map(({ marks }) => marks).join("") };
}

/** Marks a text that no edits lead to. What `old` does not account for is unknown. */
export function explained(old: MarkedCode | undefined, code: string): MarkedCode {
  return rewrite(old ?? markAll("", ""), code, () => markOf("unknown"));
}

export function sliceMarked({ code, marks }: MarkedCode, start: number, length: number): MarkedCode {
  return { code: code.slice(start, start + length), marks: marks.slice(start, start + length) };
}

/** The line that holds an offset, with its line end. */
export function lineAt(state: MarkedCode, offset: number): { start: number; line: MarkedCode } {
  const start = offset > 0 ? state.code.lastIndexOf("\n", offset - 1) + 1 : 0;
  const end = state.code.indexOf("\n", offset) + 1 || state.code.length;
  return { start, line: sliceMarked(state, start, end - start) };
}

/** Adds a line end, with the mark of the character before it. */
export function withLineEnd({ code, marks }: MarkedCode): MarkedCode {
  return { code: `${code}\n`, marks: marks + (marks.at(-1) ?? markOf("typed")) };
}

/** The text where it first occurs, in the first of the places that has it. */
export function findIn(places: Iterable<MarkedCode>, text: string): MarkedCode | undefined {
  for (const place of places) {
    const start = place.code.indexOf(text);
    if (start >= 0) return sliceMarked(place, start, text.length);
  }
}

/** Marks a text that differs from `old` in white space alone. Undefined for any other. */
export function respaced(old: MarkedCode, code: string): MarkedCode | undefined {
  const bare = code.replace(/\s/g, "");
  if (bare === "" || bare !== old.code.replace(/\s/g, "")) return;
  let marks = "";
  let from = 0;
  for (const unit of code.split("")) {
    const blank = /\s/.test(unit);
    if (!blank) from = old.code.indexOf(unit, from);
    marks += old.marks.charAt(Math.min(from, old.marks.length - 1));
    if (!blank || /\s/.test(old.code.charAt(from))) from++;
  }
  return { code, marks };
}

export function applyPatch({ code, marks }: MarkedCode, { offset, deleted, inserted }: Patch): MarkedCode {
  return {
    code: code.slice(0, offset) + inserted.code + code.slice(offset + deleted),
    marks: marks.slice(0, offset) + inserted.marks + marks.slice(offset + deleted),
  };
}

/** The one patch that turns `before` into `after`, leaving their common start and end alone. */
export function patchBetween(before: MarkedCode, after: MarkedCode): Patch {
  const same = (a: number, b: number): boolean =>
    before.code.charCodeAt(a) === after.code.charCodeAt(b) &&
    before.marks.charCodeAt(a) === after.marks.charCodeAt(b);
  const shorter = Math.min(before.code.length, after.code.length);
  let start = 0;
  while (start < shorter && same(start, start)) start++;
  let end = 0;
  while (start + end < shorter && same(before.code.length - end - 1, after.code.length - end - 1)) end++;
  return {
    offset: start,
    deleted: before.code.length - start - end,
    inserted: sliceMarked(after, start, after.code.length - start - end),
  };
}

/** Marks `code`, which replaces `old`: lines that stay the same keep their marks, and the rest get `markOfLine`'s. */
export function rewrite(old: MarkedCode, code: string, markOfLine: (line: string) => string): MarkedCode {
  if (old.code === code) return old;
  // With a line end added, a last line still matches after more is written below it.
  const parts = diffLines(`${old.code}\n`, `${code}\n`, { maxEditLength: MAX_DIFFERING_LINES }) ?? [
    { value: `${code}\n`, added: true, removed: false },
  ];
  const oldMarks = old.marks + markOfLine("\n");
  let marks = "";
  let position = 0;
  for (const { value, added, removed } of parts) {
    if (added) {
      for (const line of value.split(/(?<=\n)/)) marks += markOfLine(line).repeat(line.length);
      continue;
    }
    if (!removed) marks += oldMarks.slice(position, position + value.length);
    position += value.length;
  }
  return { code, marks: marks.slice(0, code.length) };
}
