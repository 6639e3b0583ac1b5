// A model's reply is checked against code that is still being typed, which a parser would refuse as a whole.
// So these rules look only at neighbouring tokens and at indents.

const KINDS = {
  comment: /#.*/,
  string:
    /[bfruBFRU]{0,2}(?:"""(?:\\[\s\S]|[^\\])*?(?:"""|$)|'''(?:\\[\s\S]|[^\\])*?(?:'''|$)|"(?:\\[\s\S]|[^\\"\n])*(?:"|$)|'(?:\\[\s\S]|[^\\'\n])*(?:'|$))/,
  number: /0[xXoObB]\w+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?[jJ]?/,
  name: /[\p{L}_][\p{L}\p{N}_]*/u,
  opener: /[([{]/,
  closer: /[)\]}]/,
  operator: /(?!>>>)(?:!=|\.\.\.|[-+*/%@&|^~<>=:;,.])/,
  newline: /\n/,
  stray: /\\(?!\r?\n)|[^\s\\]/,
};
type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.keys(KINDS) as Kind[];
/** A group for each kind, in order. Named groups would make it twice as slow. */
const TOKEN = new RegExp(
  ["\\\\\\r?\\n", ...Object.values(KINDS).map(({ source }) => `(${source})`)].join("|"),
  "gu",
);

const words = (list: string): Set<string> => new Set(list.split(" "));
/** Keywords that only ever start a statement. */
const STARTERS = words(
  "assert break class continue def del elif except finally global nonlocal pass raise return try while with",
);
const INFIX = words("and as async else for from if import in is not or");
const KEYWORDS = new Set([...STARTERS, ...INFIX, ...words("await lambda yield")]);
const SOFT_KEYWORDS = words("case match type");
const BLOCK_STARTERS = words("async case class def elif else except finally for if match try while with");
const LEAVERS = words("break continue raise return");

interface Token {
  kind: Kind;
  text: string;
  start: number;
}

/** A logical line: brackets, long strings and backslashes carry it over line ends. */
export interface Statement {
  indent: number;
  start: number;
  end: number;
  tokens: Token[];
  /** The code ends inside one of its brackets. */
  unclosed: boolean;
}

function* tokensOf(code: string): Generator<Token> {
  for (const match of code.matchAll(TOKEN)) {
    const kind = KIND_NAMES[match.indexOf(match[0], 1) - 1];
    if (kind) yield { kind, text: match[0], start: match.index };
  }
}

export function statementsOf(code: string): Statement[] {
  const statements: Statement[] = [];
  let [depth, lineStart, isFirst] = [0, 0, true];
  for (const token of tokensOf(code)) {
    const { kind, text, start } = token;
    if (kind === "newline") [lineStart, isFirst] = [start + 1, true];
    if (kind === "newline" || kind === "comment") continue;
    // A bracket that was never closed must not swallow the rest of the file.
    if (isFirst && STARTERS.has(text)) depth = 0;
    let statement = statements.at(-1);
    if (!statement || (isFirst && depth === 0)) {
      statement = { indent: start - lineStart, start, end: start, tokens: [], unclosed: false };
      statements.push(statement);
    }
    isFirst = false;
    depth = Math.max(0, depth + Number(kind === "opener") - Number(kind === "closer"));
    statement.tokens.push(token);
    statement.end = start + text.length;
    statement.unclosed = depth > 0;
  }
  return statements;
}

/** Whether what is typed next would be part of a comment or a string. */
export function endsInText(code: string): boolean {
  const last = [...tokensOf(`${code} `)].at(-1);
  return last !== undefined && last.start + last.text.length > code.length;
}

/** It stops at an operator, as in `total =`. */
export function awaitsValue({ tokens, unclosed }: Statement): boolean {
  return !unclosed && /^[-+/%&|^<>=]$/.test(tokens.at(-1)?.text ?? "");
}

export function opensBlock({ tokens, unclosed }: Statement): boolean {
  return !unclosed && tokens.at(-1)?.text === ":" && BLOCK_STARTERS.has(tokens[0]?.text ?? "");
}

function isValue({ kind, text }: Token): boolean {
  return kind === "string" || kind === "number" || (kind === "name" && !KEYWORDS.has(text));
}

function fitsIn(tokens: Token[], token: Token, index: number): boolean {
  const [first, previous] = [tokens[0]?.text, tokens[index - 1]];
  if (token.kind === "stray") return false;
  if (!previous) return token.kind !== "closer" && !/^[>,.=:;%&|/^<]$/.test(token.text);
  const isStarter =
    STARTERS.has(token.text) ||
    (token.text === "import" && first !== "from") ||
    (token.text === "from" && first !== "raise" && previous.text !== "yield");
  if (isStarter) return [":", ";", "async"].includes(previous.text);
  if (!isValue(previous) && previous.kind !== "closer") return true;
  if (index === 1 && SOFT_KEYWORDS.has(previous.text)) return true;
  if (previous.kind === "string" && token.kind === "string") return true;
  return token.kind === "name" ? INFIX.has(token.text) : !isValue(token) && token.text !== "{";
}

/** False for sentences and console transcripts. Tokens that end by `from` are not judged. */
export function readsAsPython({ tokens }: Statement, from = 0): boolean {
  const last = tokens.at(-1);
  const endsLikeProse = last?.text === "." || (last?.text === ":" && isValue(tokens[0] ?? last));
  if (endsLikeProse && last.start >= from && !SOFT_KEYWORDS.has(tokens[0]?.text ?? "")) return false;
  return tokens.every(
    (token, index) => token.start + token.text.length <= from || fitsIn(tokens, token, index),
  );
}

export function isPython(code: string): boolean {
  return statementsOf(code).every((statement) => readsAsPython(statement));
}

/** Whether each statement that starts at or after `from` has an indent that Python allows and can reach. */
export function isWellIndented(statements: Statement[], from: number): boolean {
  let levels = [0];
  return statements.every(({ indent, start }, index) => {
    const previous = statements[index - 1];
    const isAllowed =
      previous && opensBlock(previous)
        ? indent > previous.indent
        : levels.includes(indent) &&
          !(indent === previous?.indent && LEAVERS.has(previous.tokens[0]?.text ?? ""));
    levels = [...levels.filter((level) => level < indent), indent];
    return isAllowed || start < from;
  });
}
