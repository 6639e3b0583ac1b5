import { distance } from "fastest-levenshtein";
import { dedent, indentOf } from "../fences";
import { outline } from "./outline";

const IMPORT = /^(import|from) /;

/** Works a snippet into a file: imports at the top, definitions over their namesakes, the rest at the end. */
export function merge(code: string, snippet: string): string {
  const { lines, definitions } = outline(dedent(snippet.split("\n")).join("\n"));
  const owner = /^# In class (\w+)$/m.exec(snippet)?.[1];
  const outer = definitions.filter(({ indent }) => indent === 0);
  const loose = lines.filter(
    (line, index) =>
      line.trim() &&
      !line.startsWith("# In class") &&
      !outer.some(({ start, end }) => start <= index && index < end),
  );
  let merged = code.trimEnd() === "" ? [] : code.trimEnd().split("\n");
  for (const { start, end, name, kind } of outer) {
    merged = withDefinition(merged, lines.slice(start, end), { name, kind, owner });
  }
  merged = withStatements(
    merged,
    loose.filter((line) => !IMPORT.test(line)),
  );
  const imports = loose.filter((line) => IMPORT.test(line) && !merged.includes(line));
  const gap = imports.length > 0 && !IMPORT.test(merged[0] ?? "") ? [""] : [];
  return [...imports, ...gap, ...merged].join("\n");
}

function withDefinition(
  lines: string[],
  added: string[],
  { name, kind, owner }: { name: string; kind: string; owner?: string },
): string[] {
  const { definitions } = outline(lines.join("\n"));
  const indented = (indent: number): string[] => added.map((line) => line && " ".repeat(indent) + line);
  const old = definitions.find((other) => other.name === name && (!owner || other.owner === owner));
  if (old) return lines.toSpliced(old.start, old.end - old.start, ...indented(old.indent));
  const parent = definitions.find((other) => other.kind === "class" && other.name === owner);
  if (parent) return lines.toSpliced(parent.end, 0, "", ...indented(parent.indent + 4));
  // Before the statements that may use it. A class goes before the first definition for the same reason.
  const first = definitions[0];
  if (kind === "class" && first && !lines[first.start - 1]?.startsWith("@"))
    return lines.toSpliced(first.start, 0, ...added, "", "");
  const last = definitions.findLast(({ indent }) => indent === 0);
  return lines.toSpliced(last?.end ?? lines.length, 0, ...(lines.length > 0 ? ["", ""] : []), ...added);
}

function withStatements(lines: string[], added: string[]): string[] {
  const [only = "", ...others] = added;
  if (added.every((line) => lines.some((old) => old.trim() === line.trim()))) return lines;
  const corrected = others.length > 0 ? -1 : lines.findIndex((old) => isCorrection(old.trim(), only));
  // The head of a block, for a line that has gone since, would break the file.
  if (corrected === -1 && added.at(-1)?.endsWith(":")) return lines;
  if (corrected === -1) return [...lines, ...(lines.length > 0 ? [""] : []), ...added];
  return lines.with(corrected, " ".repeat(indentOf(lines[corrected] ?? "")) + only);
}

function isCorrection(old: string, added: string): boolean {
  if (old.length < 4) return false;
  return added.startsWith(old) || (Math.abs(old.length - added.length) <= 2 && distance(old, added) <= 2);
}
