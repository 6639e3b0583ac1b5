// Just enough of Python's syntax to cut source into statements. Whether the result runs is for the check to say.

/** A line of code with its continuation lines, or a blank or comment line. It includes its line end. */
export interface Line {
  text: string;
  /** Null for a blank or comment line, which belongs to no block. */
  indent: string | null;
}

const TOKENS =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^\\"\n])*"|'(?:\\[\s\S]|[^\\'\n])*'|\\\n|[()[\]{}:\n]/g;
const STRING = /^\s*[ru]?("""|'''|"|')([\s\S]*)\1\s*$/i;

/** Where the character stands outside strings, comments and brackets. */
function* positionsOf(character: "\n" | ":", source: string): Generator<number> {
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(TOKENS)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth = Math.max(depth - 1, 0);
    else if (token === character && depth === 0) yield index;
  }
}

export function linesOf(source: string): Line[] {
  const whole = source.endsWith("\n") ? source : `${source}\n`;
  const ends = [...new Set([...positionsOf("\n", whole), whole.length - 1])];
  return ends.map((end, index) => {
    const text = whole.slice((ends[index - 1] ?? -1) + 1, end + 1);
    return { text, indent: /^([ \t]*)[^\s#]/.exec(text)?.[1] ?? null };
  });
}

/** A statement and the lines that are indented under it. */
export interface Block {
  head: Line;
  body: Line[];
}

export function blocksOf(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  let start = 0;
  for (let head = lines[0]; head; head = lines[start]) {
    let end = start + 1;
    for (let next = end; head.indent !== null && next < lines.length; next++) {
      const indent = lines[next]?.indent ?? null;
      if (indent === null) continue;
      if (indent.length <= head.indent.length) break;
      end = next + 1;
    }
    blocks.push({ head, body: lines.slice(start + 1, end) });
    start = end;
  }
  return blocks;
}

export function textOf({ head, body }: Block): string {
  return [head, ...body].map(({ text }) => text).join("");
}

export function nameOf(kind: "def" | "class", { head }: Block): string | undefined {
  return new RegExp(`^\\s*(?:async\\s+)?${kind}\\s+(\\p{ID_Continue}+)`, "u").exec(head.text)?.[1];
}

/** A definition up to its colon. */
export function signatureOf({ head }: Block): string {
  const [colon = head.text.length] = positionsOf(":", head.text);
  return `${head.text.slice(0, colon).trimEnd()}:`;
}

/** What a line says, if it is a string and nothing else. */
export function stringIn({ text }: Line): string | undefined {
  return STRING.exec(text)?.[2];
}

export function mentions(code: string, name: string): boolean {
  return code.split(/\P{ID_Continue}+/u).includes(name);
}
