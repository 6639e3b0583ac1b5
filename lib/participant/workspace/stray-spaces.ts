const INDENT = "    ";
const STRAY = String.raw`[\u00a0\u00ad\u1680\u2000-\u200f\u2028-\u202f\u205f\u2060\u3000\ufeff]`;
const ANY_STRAY = new RegExp(STRAY);
const COMMENT_OR_STRING = String.raw`#[^\n]*|("""|''')(?:\\[^]|[^\\])*?(?:\1|\\?$)|(["'])(?:\\[^]|[^\\\n])*?(?:\2|(?=\n)|\\?$)`;
const TOKENS = new RegExp(String.raw`${COMMENT_OR_STRING}|(${STRAY}|\t)`, "g");

/** The offsets of tabs and invisible characters, except in strings and comments, where they may be meant. */
function oddSpaces(code: string): number[] {
  return [...code.matchAll(TOKENS)].flatMap((match) => (match[3] ? match.index : []));
}

/** The offsets of characters that look like a space, or like nothing, and that Python refuses. */
export function straySpaces(code: string): number[] {
  return ANY_STRAY.test(code) ? oddSpaces(code).filter((offset) => code[offset] !== "\t") : [];
}

/** Text to paste between `before` and `after`, with the plain spaces that a web page or another editor replaced. */
export function withPlainSpaces(text: string, { before = "", after = "" } = {}): string {
  // Python refuses a mix, so a file that is indented with tabs keeps them.
  const tab = /^\t/m.test(before + after) ? "\t" : INDENT;
  const characters = text.split("");
  for (const offset of oddSpaces(before + text)) {
    const index = offset - before.length;
    const character = characters[index];
    if (character === "\t") characters[index] = tab;
    else if (character) characters[index] = plain(character);
  }
  return characters.join("");
}

function plain(character: string): string {
  if (/[\u2028\u2029]/.test(character)) return "\n";
  return /\p{Zs}/u.test(character) ? " " : "";
}
