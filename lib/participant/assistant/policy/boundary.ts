import type { Activity } from "./activity";

/** A line longer than this is judged by its end, which keeps the work for one keystroke small. */
const LOOK_BACK = 400;
const COMMENT = /^(?:#|\/\/)\s*\S+\s+\S/;
const OPEN_ENDED = /(?:[:,\\=+\-*/%<>&|.([{]|\b(?:and|or|not|in|if|else|for|while|def|class|import))$/;

function isWhole(line: string): boolean {
  const bare = line.replace(/"[^"]*"|'[^']*'/g, "x").replace(/\s*#.*/, "");
  const unclosed = bare.split(/[([{]/).length > bare.split(/[)\]}]/).length;
  return bare !== "" && !unclosed && !/["']/.test(bare) && !OPEN_ENDED.test(bare);
}

/** Whether the last edit finished a comment, or an edit of several lines. */
export function boundaryReached({ code, cursor, newLines }: Activity): "comment" | "block" | null {
  const before = code.slice(Math.max(0, cursor - LOOK_BACK), cursor);
  const written = before.trimEnd();
  const line = written.slice(written.lastIndexOf("\n") + 1).trim();
  const leftLine = before.includes("\n", written.length);
  if (COMMENT.test(line)) return leftLine || /[.?]$/.test(line) ? "comment" : null;
  const ended = leftLine || /[)\]};"']$/.test(line);
  return newLines >= 2 && ended && isWhole(line) ? "block" : null;
}
