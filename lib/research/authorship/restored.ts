import type { Change } from "@/lib/definitions/events/types/workspace";
import { applyChanges, shifted } from "@/lib/definitions/files/edits";
import { findIn, type MarkedCode, sliceMarked } from "./marked-code";

/**
 * The marks of the text that each change of an undo puts back. Only lines that nobody has edited since are undone, so
 * they stand whole in the file as it was before the agent's change.
 */
export function restored(original: MarkedCode, code: string, changes: Change[]): (MarkedCode | undefined)[] {
  const after = applyChanges(code, changes);
  return changes.map(([offset, , text], index) => {
    const start = shifted(offset, changes.slice(index + 1));
    if (after === original.code) return sliceMarked(original, start, text.length);
    const from = start > 0 ? after.lastIndexOf("\n", start - 1) + 1 : 0;
    const to = after.indexOf("\n", start + text.length - 1) + 1 || after.length;
    const lines = findIn([original], after.slice(from, to));
    return lines && sliceMarked(lines, start - from, text.length);
  });
}
