import { lineAt } from "./context";

export interface Location {
  startLine: number;
  endLine: number;
  /** As the source spaces it. */
  quote: string;
}

/** Where cited code is now, since edits may have moved it. */
export function relocate(
  code: string,
  { quote, startLine = 1 }: { quote: string; startLine?: number },
): Location | undefined {
  return locateQuote(code, quote, code.split(/(?<=\n)/, startLine - 1).join("").length);
}

/** Finds a quotation whatever its spacing. Of several places, it takes the one nearest an offset. */
export function locateQuote(source: string, quote: string, near = 0): Location | undefined {
  const wanted = quote.replace(/\s/g, "");
  if (wanted === "") return undefined;
  const offsets = Array.from(source.matchAll(/\S/g), ({ index }) => index);
  const packed = source.replace(/\s/g, "");
  const from = source.slice(0, near).replace(/\s/g, "").length;
  const distance = (at: number): number => Math.abs((offsets[at] ?? 0) - near);
  const [found] = [packed.lastIndexOf(wanted, from), packed.indexOf(wanted, from)]
    .filter((at) => at !== -1)
    .sort((a, b) => distance(a) - distance(b));
  if (found === undefined) return undefined;
  const start = offsets[found] ?? 0;
  const end = offsets[found + wanted.length - 1] ?? 0;
  return {
    startLine: lineAt(source, start),
    endLine: lineAt(source, end),
    quote: source.slice(start, end + 1),
  };
}
