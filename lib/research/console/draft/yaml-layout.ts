import type { ToStringOptions } from "yaml";
import { mergeText } from "./merge-text";

// The YAML printer has its own spacing and folding. These functions keep the author's.

export function printOptionsFor(text: string): ToStringOptions {
  const indent = /^\w+:\n( {2,8})\w+:/m.exec(text)?.[1]?.length ?? 2;
  return { lineWidth: 0, indent, indentSeq: !/^\w+:\n- /m.test(text) };
}

/**
 * The written text with only the lines that differ between two printings changed. It works on lines and knows no
 * YAML, so it offers two results, the tidier first, and the caller takes one that says what it should.
 */
export function* inOwnLayout({
  written,
  before,
  after,
}: Record<"written" | "before" | "after", string>): Iterable<string> {
  const squeeze = (line: string): string => line.replace(/(?<=\S) +/g, "");
  const lines = new Set(written.split("\n"));
  const bySqueezed = new Map([...lines].map((line) => [squeeze(line), line]));
  // Or a line that the printer only respaced would clash with an edit beside it.
  const asWritten = new Map(
    before
      .split("\n")
      .map((line) => [line, lines.has(line) ? line : (bySqueezed.get(squeeze(line)) ?? line)]),
  );
  const tightLists = (line: string): string => line.replaceAll("[ ", "[").replaceAll(" ]", "]");
  for (const newLine of [tightLists, String]) {
    const respell = (text: string): string =>
      text
        .split("\n")
        .map((line) => asWritten.get(line) ?? newLine(line))
        .join("\n");
    yield mergeText({ base: respell(before), mine: respell(after), theirs: written }, "mine").text;
  }
}
