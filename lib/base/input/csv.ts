import Papa from "papaparse";
import { AppError } from "@/lib/base/shared/errors";

const SEPARATORS = [",", ";", "\t", "|"];
/** How far down a title and notes may push the header. */
export const HEADER_SEARCH_ROWS = 25;

export interface CsvRow {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** By `columnKey` of the header. Cells are not trimmed, since some hold code. */
  cells: Record<string, string>;
}

export interface CsvTable {
  columns: string[];
  /** The same columns, as the file spells them. */
  headings: string[];
  rows: CsvRow[];
  separator: string;
}

/** "Participant ID" and "participant_id" name one column. */
export function columnKey(header: string): string {
  return header
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/**
 * Reads a table as spreadsheets save it. The header is the first row that has every required column,
 * under whichever separator gives one; a list within `required` is satisfied by any of its names.
 */
export function parseCsv(text: string, options: { file: string; required: (string | string[])[] }): CsvTable {
  const { separator, headerIndex } = findHeader(text, options);
  const parsed = Papa.parse<string[]>(text, { delimiter: separator });
  const broken = parsed.errors.find((error) => error.type === "Quotes" && (error.row ?? 0) >= headerIndex);
  if (broken) {
    throw new AppError("invalid", `${options.file}: row ${(broken.row ?? 0) + 1}: ${broken.message}.`);
  }
  const headings = (parsed.data[headerIndex] ?? []).map((heading) => heading.trim());
  const columns = headings.map(columnKey);
  const doubled = columns.find((column, index) => column !== "" && columns.indexOf(column) !== index);
  if (doubled) throw new AppError("invalid", `${options.file}: two columns are named "${doubled}".`);

  const rows: CsvRow[] = [];
  for (const [index, values] of parsed.data.entries()) {
    if (index <= headerIndex || values.every(isBlank)) continue;
    if (!values.slice(columns.length).every(isBlank)) {
      throw new AppError(
        "invalid",
        `${options.file}: row ${index + 1} has more cells than the header. Put quotes around values that contain "${separator}".`,
      );
    }
    const cells = Object.fromEntries(columns.map((column, position) => [column, values[position] ?? ""]));
    rows.push({ row: index + 1, cells });
  }
  return { columns: columns.filter(Boolean), headings: headings.filter(Boolean), rows, separator };
}

function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

export function findHeader(
  text: string,
  { file, required }: { file: string; required: (string | string[])[] },
): { separator: string; headerIndex: number } {
  const wanted = required.map((names) => [names].flat());
  const candidates = SEPARATORS.flatMap((separator) =>
    Papa.parse<string[]>(text, { delimiter: separator, preview: HEADER_SEARCH_ROWS }).data.map(
      (cells, headerIndex) => {
        const keys = cells.map(columnKey);
        const missing = wanted.filter((names) => !names.some((name) => keys.includes(columnKey(name))));
        return { separator, headerIndex, missing };
      },
    ),
  );
  const [best] = candidates.sort(
    (a, b) => a.missing.length - b.missing.length || a.headerIndex - b.headerIndex,
  );
  if (best?.missing.length === 0) return best;
  const names = (best?.missing ?? wanted).map((alternatives) => alternatives.join(" or ")).join(", ");
  throw new AppError("invalid", `${file}: no header row has the required columns. Missing: ${names}.`);
}

/** The first of the fullest rows near the top, which is the header if the table has one. */
export function likelyHeader(text: string): string[] {
  return SEPARATORS.flatMap(
    (delimiter) => Papa.parse<string[]>(text, { delimiter, preview: HEADER_SEARCH_ROWS }).data,
  )
    .map((cells) => cells.map((cell) => cell.trim()).filter(Boolean))
    .reduce((fullest, cells) => (cells.length > fullest.length ? cells : fullest), []);
}
