import { indentOf, pythonBlocks, sharedIndent, splitFences } from "../fences";
import { repairReply } from "../markdown";
import { CURSOR_MARK } from "../prompts/build-messages";
import {
  awaitsValue,
  endsInText,
  isWellIndented,
  opensBlock,
  readsAsPython,
  statementsOf,
} from "./python-statements";
import { answerOf } from "./reasoning";

const INDENT = 4;

/** The text to insert at the cursor: Python that fits there, or nothing. */
export function parseCompletion(reply: string, code: string, offset: number, maxLines: number): string {
  const before = code.slice(0, offset);
  const answer = answerOf(reply);
  const pieces = splitFences(repairReply(answer));
  const isBare = pieces.every(({ kind }) => kind === "line");
  // In a comment or a string, only a fence tells a continuation from an apology.
  if (isBare && endsInText(before)) return "";
  const whole = isBare ? answer.replaceAll("\r\n", "\n") : (pythonBlocks(pieces)[0]?.code ?? "");
  const fitting = placements(whole.split(CURSOR_MARK).at(-1) ?? "", before)
    .map((text) => (isBare && !fits(before, text) ? "" : firstLines(before, text, maxLines)))
    .find((text) => text.trim() !== "" && fits(before, text));
  const text = fitting ?? "";
  const after = code.slice(offset).split("\n", 1)[0]?.trim() ?? "";
  return after && text.endsWith(after) && closesTooMuch(text) ? text.slice(0, -after.length) : text;
}

function fits(before: string, text: string): boolean {
  const statements = statementsOf(before + text);
  const atCursor = statements.findLast(({ start }) => start < before.length);
  const isLeftOpen =
    atCursor &&
    awaitsValue(atCursor) &&
    atCursor.end <= before.length &&
    !before.includes("\n", atCursor.end);
  return (
    !isLeftOpen &&
    statements.every((statement) => readsAsPython(statement, before.length)) &&
    isWellIndented(statements, before.length)
  );
}

/** A cut never falls inside a bracket or a docstring that the completion opened. */
function firstLines(before: string, text: string, maxLines: number): string {
  const lines = text.split("\n").slice(0, maxLines + Number(text.startsWith("\n")));
  const cut = before.length + lines.join("\n").length;
  const split = statementsOf(before + text).find(({ start, end }) => start < cut && cut < end);
  const end = split && split.start >= before.length ? split.start : cut;
  return text.slice(0, end - before.length).trimEnd();
}

/** What the reply could mean to insert, the likeliest first. */
function placements(reply: string, before: string): string[] {
  const text = reply.replace(/^\s*\n/, "");
  const echoed = pastEcho(text, before);
  if (echoed.length > 0) return echoed;
  if (endsInText(before)) return [reply];
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const previous = statementsOf(before).at(-1);
  const margin = previous?.indent ?? 0;
  const isBodyNext = previous !== undefined && opensBlock(previous);

  if (line.trim() === "") {
    const least = isBodyNext && line.length <= margin ? margin + INDENT : line.length;
    const indents = [least, Math.max(line.length, indentOf(text))];
    if (line === "") indents.reverse();
    return indents.flatMap((indent) => indented(text, indent)).map((placed) => placed.slice(line.length));
  }
  const below = indented(text, isBodyNext ? margin + INDENT : margin).map((placed) => `\n${placed}`);
  if (isBodyNext) return below;
  if (text !== reply) return indentOf(text) > 0 ? [reply, ...below] : [...below, reply];
  // The first line continues the cursor's, so its leading spaces are no indent.
  const gap = text.slice(0, indentOf(text));
  return indented(text.trimStart(), margin).map((placed) => gap + placed.trimStart());
}

/** Chat models often say again what stands before the cursor. These are the readings of the rest, if it does. */
function pastEcho(text: string, before: string): string[] {
  const lines = before.split("\n");
  const firstLine = text.trimStart().split("\n", 1)[0];
  const earlier = lines.slice(0, -1).findLastIndex((line) => line.trim() === firstLine);
  return [...new Set([earlier, -1])]
    .map((from) => lines.slice(from).join("\n"))
    .filter((echo) => echo.trim() !== "")
    .flatMap((echo) =>
      indented(text, indentOf(echo)).flatMap((placed) =>
        placed.startsWith(echo) ? placed.slice(echo.length) : [],
      ),
    );
}

/**
 * The text with its first line at this indent, in two ways: some models count the other lines' indents from
 * the first, and some from the file's margin.
 */
function indented(text: string, indent: number): string[] {
  const [first = "", ...rest] = text.split("\n");
  const shifts = [indent - indentOf(first), 0];
  if (indentOf(first) === 0 && sharedIndent(rest) >= indent) shifts.reverse();
  return shifts.map((shift) =>
    [" ".repeat(indent) + first.trimStart(), ...rest.map((line) => shifted(line, shift))].join("\n"),
  );
}

function shifted(line: string, shift: number): string {
  return shift === 0 || line.trim() === ""
    ? line
    : " ".repeat(Math.max(0, indentOf(line) + shift)) + line.trimStart();
}

/** The editor has already typed the closing brackets that the model adds. */
function closesTooMuch(text: string): boolean {
  return text.split(/[)\]}]/).length > text.split(/[([{]/).length;
}
