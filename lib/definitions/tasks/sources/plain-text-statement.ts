const PREFORMATTED = /^\s*(>>>|\+[-=]|\|)/;

/** Markdown that shows a plain-text statement as written: its line breaks, tables, examples and symbols. */
export function statementFromPlainText(text: string): string {
  const blocks = text
    .replace(/([^\s])[ \t]*>>> /g, "$1\n>>> ")
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .split(/\n{2,}/)
    .flatMap((paragraph) => {
      const lines = paragraph.split("\n").filter(Boolean);
      const start = lines.findIndex((line) => PREFORMATTED.test(line));
      return start < 0 ? [prose(lines)] : [prose(lines.slice(0, start)), fenced(lines.slice(start))];
    });
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function prose(lines: string[]): string {
  // An underscore inside a word is never emphasis, so names such as word_to_id stay readable in the file.
  const escaped = (line: string): string =>
    line.trim().replace(/[\\*<[`~]|^[#>]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])/g, "\\$&");
  return lines.map(escaped).join("  \n");
}

function fenced(lines: string[]): string {
  // Examples are indented at random, and a table's rows all start in one column.
  const isTable = !lines[0]?.includes(">>>");
  const body = lines.map((line) => (isTable ? line : line.trim())).join("\n");
  const fence = body.includes("```") ? "~~~~" : "```";
  return `${fence}text\n${body}\n${fence}`;
}
