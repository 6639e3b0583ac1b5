export interface CodePiece {
  kind: "code";
  language: string;
  code: string;
  /** False where the text ended before the block did. */
  closed: boolean;
}
export type Piece = CodePiece | { kind: "line"; text: string };

/** With a fence longer than any run of backticks in the code. */
export function fenced(code: string, language = "python"): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.replace(/\n$/, "")}\n${fence}`;
}

export interface Fence {
  marks: string;
  margin: number;
  language: string;
}

/** Looser than CommonMark, as models are: a fence may have any indent or follow a bullet. */
export function openingFence(line: string): Fence | null {
  const [, margin = "", marks, language = ""] = /^(\s*(?:[-*+] +)?)(`{3,}|~{3,})([^`]*)$/.exec(line) ?? [];
  return marks ? { marks, margin: margin.length, language: language.trim().toLowerCase() } : null;
}

/** A reply as lines of prose and blocks of code. The code need not keep to a list item's margin. */
export function splitFences(markdown: string): Piece[] {
  const lines = markdown.split(/\r?\n/);
  const pieces: Piece[] = [];
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index] ?? "";
    const fence = openingFence(text);
    if (!fence) {
      pieces.push({ kind: "line", text });
      continue;
    }
    const start = index + 1;
    do index++;
    while (index < lines.length && !closes(lines[index] ?? "", fence));
    const code = dedent(lines.slice(start, index), fence.margin).join("\n");
    pieces.push({
      kind: "code",
      language: fence.language,
      code,
      closed: index < lines.length,
    });
  }
  return pieces;
}

/** The blocks that hold Python, as opposed to output or shell commands. */
export function pythonBlocks(pieces: Piece[]): CodePiece[] {
  return pieces.filter((piece) => piece.kind === "code").filter(({ language }) => /^(py|$)/.test(language));
}

export function longestBlock(blocks: CodePiece[]): CodePiece | undefined {
  return blocks.toSorted((a, b) => a.code.length - b.code.length).at(-1);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The indent that all the lines share, up to a limit. */
export function sharedIndent(lines: string[], most = Number.POSITIVE_INFINITY): number {
  return lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), most);
}

export function dedent(lines: string[], most?: number): string[] {
  const shared = sharedIndent(lines, most);
  return lines.map((line) => line.slice(shared));
}

/** A fence indented as far as a docstring's would be belongs to the code. */
export function closes(line: string, { marks, margin }: Fence): boolean {
  return /^(`+|~+)$/.test(line.trim()) && line.trim().startsWith(marks) && indentOf(line) < margin + 4;
}
