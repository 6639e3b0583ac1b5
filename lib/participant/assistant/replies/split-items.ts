import { indentOf, type Piece } from "../fences";

export interface Item {
  /** Its first line, less the number. */
  head: string;
  body: Piece[];
}

interface Start {
  index: number;
  head: string;
  number: number;
  /** Lower is further out: headings by level, then list items by indent. */
  depth: number;
}

const NUMBERED =
  /^(#{1,6} *)?(\*\*)?(?:(?:suggestion|fix|option) #?(\d+)(?:[.):]| -|(?=\*\*|$))|(\d+)[.)](?!\d))(.*)$/i;
const HEADING = /^(#{1,6}) +(.+)$/;
const LIST_DEPTH = 10;

/** The outermost numbered items of a reply or, failing those, its headed parts. */
export function splitItems(pieces: Piece[]): Item[] {
  const numbered = outermost(startsOf(pieces, numberedStart));
  const allHeadings = startsOf(pieces, headingStart);
  // A lone heading above deeper ones is the title of the whole reply.
  const titled = allHeadings.length > 2 && outermost(allHeadings).length === 1;
  const headings = outermost(titled ? allHeadings.slice(1) : allHeadings);
  // A numbered list under each of several headings gives the steps of one suggestion, not several.
  const listed =
    (numbered[0]?.depth ?? 0) >= LIST_DEPTH && numbered.filter(({ number }) => number === 1).length > 1;
  const starts =
    numbered.length === 0 || (listed && headings.length > 1) ? headings : withoutInnerLists(numbered);
  return starts.map(({ index, head }, position) => ({
    head,
    body: pieces.slice(index + 1, starts[position + 1]?.index),
  }));
}

function startsOf(pieces: Piece[], read: (line: string) => Omit<Start, "index"> | undefined): Start[] {
  return pieces.flatMap((piece, index) => {
    const start = piece.kind === "line" ? read(piece.text) : undefined;
    return start ? [{ ...start, index }] : [];
  });
}

function numberedStart(line: string): Omit<Start, "index"> | undefined {
  const [found, hashes, bold = "", named, plain, rest = ""] = NUMBERED.exec(line.trim()) ?? [];
  if (!found) return undefined;
  const depth =
    hashes?.trim().length ?? (named ? LIST_DEPTH - 1 : LIST_DEPTH + Math.floor(indentOf(line) / 2));
  // Stars that close straight after the number belong to it.
  const head = bold && rest.startsWith(bold) ? rest.slice(bold.length) : bold + rest.trimStart();
  return { head, number: Number(named ?? plain), depth };
}

function headingStart(line: string): Omit<Start, "index"> | undefined {
  const [, hashes, head] = HEADING.exec(line) ?? [];
  return hashes && head ? { head, number: 1, depth: hashes.length } : undefined;
}

function outermost(starts: Start[]): Start[] {
  const depth = starts.reduce((least, start) => Math.min(least, start.depth), Number.POSITIVE_INFINITY);
  return starts.filter((start) => start.depth === depth);
}

/** An inner list that is not indented shows itself by counting from 1 again. */
function withoutInnerLists(starts: Start[]): Start[] {
  if (starts.every(({ number }) => number === 1)) return starts;
  const lastAt = new Map(starts.map(({ number }, position) => [number, position]));
  const kept: Start[] = [];
  let inner = 0;
  for (const [position, start] of starts.entries()) {
    const couldBeOuter =
      start.number === (kept.at(-1)?.number ?? 0) + 1 && lastAt.get(start.number) === position;
    const isInner =
      kept.length > 0 && (start.number === 1 || (inner > 0 && start.number === inner + 1 && !couldBeOuter));
    inner = isInner ? start.number : 0;
    if (!isInner) kept.push(start);
  }
  return kept;
}
