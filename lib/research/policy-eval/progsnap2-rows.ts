import { z } from "zod";
import { type CsvRow, type CsvTable, columnKey, parseCsv } from "@/lib/base/input/csv";
import type { RunResult } from "@/lib/base/python/run-result";
import { AppError } from "@/lib/base/shared/errors";
import { groupBy } from "@/lib/base/shared/group-by";
import { restoreCell } from "@/lib/research/export/csv";
import type { Label } from "./trace";

/** The first of these that every row fills is the clock. */
const TIME_COLUMNS = ["ServerTimestamp", "ClientTimestamp", "X-ElapsedTime"];
const CODE_COLUMN = "X-CodeState";
/** What tells one error from another. The last is our own export's. */
const MESSAGE_COLUMNS = ["CompileMessageData", "ProgramErrorOutput", "TestID", "X-Detail"];
const LABEL_COLUMN = "X-Intervene";
/** R marks a moment where test results were help enough. */
const LABELS = new Map<string, Label["action"] | null>([
  ["y", "help"],
  ["d", "disputed"],
  ["r", null],
  ["n", null],
  ["", null],
]);
const RUN_TYPES = /^(?:run\.(?:program|test)|compile\.error|submit|file\.(?:run|submit))$/;
const EDIT_TYPES = /^file\.(?:edit|init|create|open|save)$/;
const OUTCOMES = new Map<string, RunResult["outcome"]>([
  ["", "ok"],
  ["success", "ok"],
  ["error", "error"],
  ["testfailed", "error"],
  ["timeout", "time_limit"],
]);
const timestampSchema = z.iso.datetime({ local: true, offset: true });

/** One row of a main table, with only what replay needs. */
export interface SnapRow {
  person: string;
  /** Tells one person's exercises apart. */
  exercise: string;
  time: number;
  order: number;
  /** Null in a row that is nothing that the person did. */
  activity: { code: string | null; run: { outcome: RunResult["outcome"]; message: string } | null } | null;
  label: Label["action"] | null;
}

export interface MainTable {
  rows: SnapRow[];
  labelled: boolean;
  hasRunResults: boolean;
}

export function parseMainTable(text: string, file: string): CsvTable {
  return parseCsv(text, {
    file,
    required: ["SubjectID", "EventType", TIME_COLUMNS, [CODE_COLUMN, "CodeStateID"]],
  });
}

export function holdsCode(table: CsvTable): boolean {
  return table.columns.includes(columnKey(CODE_COLUMN));
}

export function parseCodeStates(text: string, file: string): Map<string, string> {
  const { rows } = parseCsv(text, { file, required: ["CodeStateID", "Code"] });
  // A state with several files has a row for each, and is read as one text.
  const states = [...groupBy(rows, (row) => cell(row, "CodeStateID"))];
  return new Map(
    states.map(([id, files]) => [id, files.map((row) => restoreCell(row.cells.code ?? "")).join("\n")]),
  );
}

function cell(row: CsvRow, column: string): string {
  return row.cells[columnKey(column)]?.trim() ?? "";
}

/** Milliseconds, or NaN. A point or comma before exactly three digits could mark thousands, so it must be plain. */
function readTime(row: CsvRow, column: string, separator: string): number {
  const value = cell(row, column);
  if (column === "X-ElapsedTime") {
    const ambiguous = separator === "," ? /,/ : /^[1-9]\d{0,2}[.,]\d{3}$/;
    const readable = /^\d+(?:[.,]\d+)?(?:e[+-]?\d\d?)?$/i.test(value) && !ambiguous.test(value);
    return readable ? Math.round(Number(value.replace(",", ".")) * 1000) : Number.NaN;
  }
  const iso = value
    .replace(" ", "T")
    .replaceAll("/", "-")
    .replace(/([+-]\d\d)(\d\d)$/, "$1:$2");
  if (!timestampSchema.safeParse(iso).success) return Number.NaN;
  if (/(?:Z|[+-]\d\d:\d\d)$/.test(iso)) return Date.parse(iso);
  const zone = /^([+-]\d\d):?(\d\d)$/.exec(cell(row, column.replace("Timestamp", "Timezone")));
  return Date.parse(iso + (zone ? `${zone[1]}:${zone[2]}` : "Z"));
}

/** Undefined for a result that ProgSnap2 does not have. One that a data set adds with `X-` counts as clean. */
function runOf(row: CsvRow, type: string): NonNullable<SnapRow["activity"]>["run"] | undefined {
  if (!RUN_TYPES.test(type)) return null;
  const result = type === "compile.error" ? "error" : cell(row, "ExecutionResult").toLowerCase();
  const output = MESSAGE_COLUMNS.map((column) => cell(row, column)).find(Boolean) ?? "";
  const outcome = result.startsWith("x-") ? "ok" : OUTCOMES.get(result);
  return outcome && { outcome, message: output.slice(output.lastIndexOf("\n") + 1) };
}

export function readMainTable(
  table: CsvTable,
  file: string,
  codeStates: Map<string, string> | null,
): MainTable {
  const offered = TIME_COLUMNS.filter((column) => table.columns.includes(columnKey(column)));
  const clock = offered.find((column) => table.rows.every((row) => cell(row, column))) ?? offered[0] ?? "";
  const rows = table.rows.map((row): SnapRow => {
    const refuse = (column: string, advice: string): never => {
      const value = JSON.stringify(cell(row, column).slice(0, 60));
      throw new AppError("invalid", `${file}: row ${row.row}: ${column} is ${value}. ${advice}`);
    };
    const person = cell(row, "SubjectID") || refuse("SubjectID", "Every row needs one.");
    const type = cell(row, "EventType").toLowerCase() || refuse("EventType", "Every row needs one.");
    const time = readTime(row, clock, table.separator);
    if (Number.isNaN(time)) {
      refuse(
        clock,
        clock === "X-ElapsedTime" ? "Write seconds, as in 1250.5." : "Write it as in 2025-03-14T09:30:00.",
      );
    }
    const label = LABELS.get(cell(row, LABEL_COLUMN).toLowerCase());
    if (label === undefined) return refuse(LABEL_COLUMN, "Write Y, D, R or N, or leave it empty.");

    const run = runOf(row, type);
    if (run === undefined) return refuse("ExecutionResult", "Write Success, Error, TestFailed or Timeout.");
    const state = cell(row, "CodeStateID");
    const readCode = (): string | null => {
      if (codeStates)
        return state ? (codeStates.get(state) ?? refuse("CodeStateID", "No code state has that id.")) : null;
      const code = row.cells[columnKey(CODE_COLUMN)] ?? "";
      return code === "" && type !== "file.edit" ? null : code;
    };
    // What a tool did by itself, such as grading, is no sign of work, unless it changed the code.
    const edit = EDIT_TYPES.test(type);
    const own = edit || !(type === "intervention" || /^tool/i.test(cell(row, "EventInitiator")));
    return {
      person,
      exercise: JSON.stringify([person, cell(row, "AssignmentID"), cell(row, "ProblemID")]),
      time,
      order: Number(cell(row, "Order")) || 0,
      activity: own ? { code: edit || run ? readCode() : null, run } : null,
      label,
    };
  });
  return {
    rows,
    labelled: table.rows.some((row) => cell(row, LABEL_COLUMN)),
    hasRunResults: table.rows.some(
      (row) => cell(row, "ExecutionResult") || /^compile\.error$/i.test(cell(row, "EventType")),
    ),
  };
}
