import { type ChangeObject, diffLines, diffWordsWithSpace } from "diff";
import type { Change } from "@/lib/definitions/events/types/workspace";

/** Beyond this many changed lines, or words in one passage, one change for the lot is as good. */
const MAX_CHANGED_LINES = 2000;
const MAX_CHANGED_WORDS = 500;

/** Small changes that turn one text into another, last first, so that each offset holds in the old text too. */
export function changesBetween(before: string, after: string): Change[] {
  const parts = diffLines(before, after, { maxEditLength: MAX_CHANGED_LINES });
  return parts ? changesIn(parts, 0) : [trimmed(0, before, after)];
}

/** The same word by word, so that whatever stays keeps its author, however the changes were grouped. */
export function finestChanges(before: string, after: string): Change[] {
  return changesBetween(before, after).flatMap((change) => {
    const [start, deleted, text] = change;
    const parts = diffWordsWithSpace(before.slice(start, start + deleted), text, {
      maxEditLength: MAX_CHANGED_WORDS,
    });
    return parts ? changesIn(parts, start) : [change];
  });
}

function changesIn(parts: ChangeObject<string>[], start: number): Change[] {
  const changes: Change[] = [];
  let offset = start;
  let removed = "";
  let added = "";
  for (const part of [...parts, { value: "", added: false, removed: false }]) {
    if (part.added) added += part.value;
    else if (part.removed) removed += part.value;
    else {
      if (removed || added) changes.push(trimmed(offset, removed, added));
      offset += removed.length + part.value.length;
      removed = "";
      added = "";
    }
  }
  return changes.reverse();
}

/** By code point, since an editor will not cut between the halves of an emoji. */
function trimmed(offset: number, removed: string, added: string): Change {
  const [old, fresh] = [[...removed], [...added]];
  const shorter = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shorter && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const middle = (points: string[]): string => points.slice(head, points.length - tail).join("");
  return [offset + old.slice(0, head).join("").length, middle(old).length, middle(fresh)];
}
