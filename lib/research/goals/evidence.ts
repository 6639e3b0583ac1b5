import type { Evidence } from "@/lib/definitions/study/schema/suggestion";
import { type Tree, textAt, treePath } from "@/lib/participant/assistant/agent/tree";

/** A shorter quotation would stand in almost any file. */
const MIN_QUOTE = 8;

/** Places a quotation in its file, whatever its spacing, or gives null if it is not there. */
export function checkEvidence(tree: Tree, cited: { path: string; quote: string }): Evidence | null {
  const path = treePath(cited.path);
  const text = path === null ? undefined : textAt(tree, path);
  const quote = cited.quote.replace(/\s/g, "");
  if (path === null || text === undefined || quote.length < MIN_QUOTE) return null;

  const lines = text.split("\n");
  const packed = lines.map((line) => line.replace(/\s/g, ""));
  const start = packed.join("").indexOf(quote);
  if (start === -1) return null;

  const lineAt = (offset: number): number => {
    let passed = 0;
    return (
      packed.findIndex((line) => {
        passed += line.length;
        return passed > offset;
      }) + 1
    );
  };
  return {
    source: "code",
    path,
    startLine: lineAt(start),
    endLine: lineAt(start + quote.length - 1),
    quote: cited.quote.trim(),
  };
}
