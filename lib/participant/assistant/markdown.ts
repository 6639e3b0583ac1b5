import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { closes, type Fence, openingFence } from "./fences";

/** Code Llama marks code with tags of its own. The closing one is missing while the reply streams. */
const TAGGED_CODE = /^ ?\[(PYTHON|TESTS)\]\n([\s\S]*?)(?:\n\[\/\1\]|(?![\s\S]))/gm;

/** Mends the ways in which models' Markdown would damage their code. */
export function repairReply(reply: string): string {
  // A space before an opening fence would be taken off every line of the block.
  return reply.replace(/^ (?=\S)/, "").replace(TAGGED_CODE, "```python\n$2\n```");
}

export function holdsCode(markdown: string): boolean {
  return /^[ \t]*(```|~~~)/m.test(markdown);
}

/**
 * A draft is a change to preview, whether or not the condition offers Preview on other code. A card with
 * several blocks of code keeps them in its explanation.
 */
export function canPreview(
  { draft, code, explanation }: Suggestion,
  settings: { preview: boolean },
): boolean {
  return draft !== undefined || (settings.preview && (Boolean(code) || holdsCode(explanation)));
}

/**
 * Cuts a growing reply where what follows cannot change what came before: after an empty line outside code,
 * ahead of a line with no indent. Only the last part then needs parsing again as more arrives.
 */
export function settledParts(markdown: string): string[] {
  const parts = [""];
  let fence: Fence | null = null;
  let afterGap = false;
  for (const line of markdown.split(/(?<=\n)/)) {
    if (afterGap && fence === null && /^\S/.test(line)) parts.push("");
    parts[parts.length - 1] += line;
    afterGap = line.trim() === "";
    if (fence === null) fence = openingFence(line);
    else if (closes(line, fence)) fence = null;
  }
  return parts;
}
