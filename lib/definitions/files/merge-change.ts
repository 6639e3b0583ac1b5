import { diffIndices } from "node-diff3";

interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

function hunks(base: string[], other: string[]): Hunk[] {
  return diffIndices(base, other).map(({ buffer1: [start, length], buffer2Content: lines }) => ({
    start,
    end: start + length,
    lines,
  }));
}

function clash(a: Hunk, b: Hunk): boolean {
  return (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
}

/**
 * Carries the change from `base` to `changed` over to the text as it is now. Null if the participant has changed one of
 * the same lines since. Unlike a three-way merge, it lets the two change neighbouring lines.
 */
export function mergeChange({
  base,
  changed,
  current,
}: Record<"base" | "changed" | "current", string>): string | null {
  if (current === base || current === changed) return changed;
  const lines = base.split("\n");
  const theirs = hunks(lines, current.split("\n"));
  const isMade = (hunk: Hunk): boolean =>
    theirs.some((other) => JSON.stringify(other) === JSON.stringify(hunk));
  const ours = hunks(lines, changed.split("\n")).filter((hunk) => !isMade(hunk));
  if (ours.some((hunk) => theirs.some((other) => clash(hunk, other)))) return null;
  const merged: string[][] = [];
  let position = 0;
  for (const hunk of [...theirs, ...ours].sort((a, b) => a.start - b.start || a.end - b.end)) {
    merged.push(lines.slice(position, hunk.start), hunk.lines);
    position = hunk.end;
  }
  return [...merged, lines.slice(position)].flat().join("\n");
}
