/** There is no layout on the server, so text is measured by its length. */
const CHARACTER_WIDTH = 6.6;
/** Chinese, Japanese and Korean characters, and emoji, are about twice as wide as others. */
const WIDE = /[\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f000}-\u{3ffff}]/u;
export const LINE_HEIGHT = 12;

function lineWidth(line: string): number {
  return [...line].reduce((units, character) => units + (WIDE.test(character) ? 2 : 1), 0) * CHARACTER_WIDTH;
}

/** Of the widest line in any of the texts. */
export function textWidth(texts: string[]): number {
  return texts
    .flatMap((text) => text.split("\n"))
    .reduce((widest, line) => Math.max(widest, lineWidth(line)), 0);
}

export function textHeight(text: string): number {
  return text.split("\n").length * LINE_HEIGHT;
}

/** The whole text in lines of at most that width. A word is split only if it is wider than a line. */
export function wrapped(text: string, width: number): string {
  const lines: string[] = [];
  let line = "";
  for (const word of text.trim().split(/\s+/)) {
    const pieces = lineWidth(word) > width ? [...word] : [word];
    for (const [index, piece] of pieces.entries()) {
      const longer = line + (index === 0 && line !== "" ? " " : "") + piece;
      const fits = line === "" || lineWidth(longer) <= width;
      if (!fits) lines.push(line);
      line = fits ? longer : piece;
    }
  }
  return [...lines, line].join("\n");
}
