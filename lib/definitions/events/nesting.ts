/** Events nest 4 deep. A few thousand levels overflow JSON.stringify, and one thousand Python's reader. */
const MAX_DEPTH = 32;
export const TOO_DEEP = "(nested too deeply)";

/** Replaces what lies too deep in parsed JSON with a note, in place. Returns whether anything did. */
export function cutDeepValues(value: object, depth = 1): boolean {
  const fields = value as Record<string, unknown>;
  let cut = false;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const inner = fields[key];
    if (typeof inner !== "object" || inner === null) continue;
    if (depth >= MAX_DEPTH) fields[key] = TOO_DEEP;
    if (depth >= MAX_DEPTH || cutDeepValues(inner, depth + 1)) cut = true;
  }
  return cut;
}
