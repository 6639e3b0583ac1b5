import { longestBlock, pythonBlocks, splitFences } from "../fences";
import { repairReply } from "../markdown";
import type { PreviewResponse } from "../requests";
import { readsAsPython, statementsOf } from "./python-statements";
import { answerOf } from "./reasoning";

/** A comment that stands for code left out, such as "# ... rest of the class unchanged". */
const ELISION =
  /^# *(\.\.\.|…)|^#.*\b((rest of|remaining|other|existing|previous) (\w+ ){0,2}(code|file|class|methods|functions)\b.*(same|unchanged|here|as before|\.\.\.))/i;
const SENTENCE = /^[A-Z][\w']*[,!]?( [^\s=]+){2,}[.:!]$/;
const STATEMENT = /^ *(def|class|import|from|for|if|while) |^ *[\w.]+( = |\()/m;

export function parsePreview(reply: string, original: string): PreviewResponse<string> {
  const text = answerOf(reply);
  const blocks = pythonBlocks(splitFences(repairReply(text))).filter(
    ({ language, code }) => language || !addsProse(code, original),
  );
  // A reply may show the file as it was before the file as it should be.
  const block = longestBlock(blocks.filter(({ code }) => code.trim() !== original.trim())) ?? blocks[0];
  if (/\bnothing to merge\b/i.test(text) && (!block || /^\W*nothing to merge\W*$/i.test(block.code))) {
    return { outcome: "nothing_to_merge" };
  }
  // A file that holds a fence of its own, sent with none around it, is not a reply with a block in it.
  const isBare =
    !block ||
    (original.includes("```") &&
      original.includes(block.code.trim()) &&
      block.code.trim() !== original.trim());
  if (!isBare && !block.closed) return { outcome: "cut" };
  const code = isBare ? withoutSentences(text, original) : block.code;
  if (isBare && (!STATEMENT.test(code) || addsProse(code, original))) return { outcome: "unparsed" };
  if (isBare && lacksEnding(code, original)) return { outcome: "cut" };
  return wholeFile(code, original);
}

function addsProse(code: string, original: string): boolean {
  return statementsOf(code).some(
    (statement) =>
      !readsAsPython(statement) && !original.includes(code.slice(statement.start, statement.end)),
  );
}

/**
 * Some servers report a normal end for a reply that they cut. With no fence to mark its end, a file may have been cut
 * if it stops at one of the original's earlier lines, or part-way through any.
 */
function lacksEnding(code: string, original: string): boolean {
  const [before, last] = [linesOf(original), lastLine(code)];
  return before.has(last)
    ? !linesOf(code).has(lastLine(original))
    : [...before].some((line) => line.startsWith(last) && !line.slice(last.length).trim().startsWith("#"));
}

function lastLine(code: string): string {
  return code.trimEnd().split("\n").at(-1)?.trim() ?? "";
}

/** Offers code in place of the original, unless accepting it would throw the participant's work away. */
export function wholeFile(code: string, original: string): PreviewResponse<string> {
  if (code.trim() === original.trim()) return { outcome: "nothing_to_merge" };
  const before = linesOf(original);
  const after = linesOf(code);
  const elided = [...after].some((line) => ELISION.test(line) && !before.has(line));
  const lost = [...before].filter((line) => !after.has(line));
  const names = new Set(definedNames(code));
  const isFragment =
    after.size < before.size &&
    lost.length > before.size / 3 &&
    definedNames(original).some((name) => !names.has(name));
  if (after.size === 0 || elided || isFragment || endsEarly(code, original)) return { outcome: "unparsed" };
  return { outcome: "ok", code: code.trimEnd() + original.slice(original.trimEnd().length) };
}

function endsEarly(code: string, original: string): boolean {
  const last = lastLine(code);
  return !last.startsWith("#") && /[:,([{=\\]$/.test(last) && last !== lastLine(original);
}

function linesOf(code: string): Set<string> {
  return new Set(code.split("\n").flatMap((line) => line.trim() || []));
}

function definedNames(code: string): string[] {
  return code.match(/(?<=^[ \t]*(?:def|class) )\w+/gm) ?? [];
}

function withoutSentences(text: string, original: string): string {
  const lines = text.split(/\r?\n/);
  const isCode = (line: string): boolean =>
    line.trim() !== "" && (!SENTENCE.test(line) || original.includes(line));
  return lines.slice(lines.findIndex(isCode), lines.findLastIndex(isCode) + 1).join("\n");
}
