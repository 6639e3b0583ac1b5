import Papa from "papaparse";

export type Cell = string | number | boolean | null;

// Text that already starts with apostrophes gets one more, so that taking one off is always right.
const FORMULA_START = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** Puts an apostrophe before text that a spreadsheet would run. U+0000, which stops CSV readers, is replaced. */
function protectCell(text: string): string {
  const readable = text.replaceAll("\0", "\ufffd");
  return FORMULA_START.test(readable) ? `'${readable}` : readable;
}

/** Takes off the apostrophe that `protectCell` put on. */
export function restoreCell(cell: string): string {
  return cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell;
}

/** Lines of CSV, each with its line end. Numbers are never marked as text. */
export function csvLines(rows: readonly (readonly Cell[])[]): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? protectCell(cell) : cell)));
  return `${Papa.unparse(cells, { newline: "\n" })}\n`;
}

export function csvRows<Column extends string>(
  columns: readonly Column[],
  rows: readonly Partial<Record<Column, Cell>>[],
): string {
  return csvLines(rows.map((row) => columns.map((column) => row[column] ?? null)));
}
