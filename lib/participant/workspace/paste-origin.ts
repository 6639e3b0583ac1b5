import { withLineFeeds } from "@/lib/base/input/text";
import type { Origin } from "@/lib/definitions/events/types/workspace";

/** Where pasted text came from, judged by what this page has seen copied. */
export function pasteOrigin(
  pasted: string,
  copies: { editor: string | null; assistant: readonly string[] },
): Origin {
  // Clipboards change line ends, and selections pick up space at their edges.
  const plain = (text: string): string => withLineFeeds(text).replaceAll("\u00a0", " ").trim();
  const text = plain(pasted);
  if (copies.editor !== null && plain(copies.editor) === text) return "own_paste";
  return copies.assistant.some((copy) => plain(copy) === text) ? "assistant_paste" : "paste";
}
