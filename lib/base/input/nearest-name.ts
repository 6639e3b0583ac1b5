import { distance } from "fastest-levenshtein";

/** The valid name most like a mistyped one, as a question to append to a message. Empty if none is close. */
export function didYouMean(name: string, valid: readonly string[]): string {
  const typed = plain(name);
  const [nearest] = valid
    .filter((candidate) => isClose(typed, plain(candidate)))
    .sort((a, b) => distance(typed, plain(a)) - distance(typed, plain(b)));
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** A slip in up to a third of the letters, two letters swapped, or a word that was cut short or extended. */
function isClose(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  if (shorter.length >= 4 && longer.startsWith(shorter)) return true;
  const edits = distance(a, b);
  return edits <= longer.length / 3 || (edits === 2 && String([...a].sort()) === String([...b].sort()));
}
