import type { z } from "zod";
import { parseCsv } from "@/lib/base/input/csv";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import type { Cell } from "@/lib/research/export/csv";
import { TABLES } from "@/lib/research/export/tables";
import { type Attempt, COLUMNS, type DataRow, type ReadTable, UNCHECKED_COLUMNS } from "./dataset";
import { MOMENTS_READ_AS } from "./moment-columns";
import { cellReader } from "./read-cell";

export function headerOf(name: ReadTable): { file: string; required: string[] } {
  return { file: `${name}.csv`, required: [...COLUMNS[name].required] };
}

/** Turns a row's cells into typed values, or names the row and column that are wrong. */
export function rowReader<Name extends ReadTable>(
  name: Name,
  separator: string,
): (cellOf: (column: string) => string | undefined, row: number) => DataRow<Name> {
  const optional: readonly string[] = COLUMNS[name].optional;
  const wanted = [...COLUMNS[name].required, ...optional];
  const shape = { ...TABLES[name].row.shape, ...(name === "moments" && MOMENTS_READ_AS) };
  const readers = Object.entries<z.ZodType>(shape)
    .filter(([column]) => wanted.includes(column))
    .map(([column, schema]) => ({
      column,
      read: cellReader(schema, {
        optional: optional.includes(column),
        unchecked: UNCHECKED_COLUMNS[name]?.includes(column),
        signed: column === "score_gain",
        separator,
      }),
      seen: new Map<string, Cell>(),
    }));
  return (cellOf, row) => {
    const values: Record<string, Cell> = {};
    for (const { column, read, seen } of readers) {
      const cell = cellOf(column) ?? "";
      try {
        if (!seen.has(cell)) {
          // A copy, because a slice would keep the whole of the file's text in memory.
          const copy = structuredClone(cell);
          seen.set(copy, read(copy));
        }
      } catch (error) {
        throw new AppError("invalid", `${name}.csv: row ${row}: ${column} ${messageOf(error)}.`);
      }
      values[column] = seen.get(cell) ?? null;
    }
    return values as DataRow<Name>;
  };
}

export function readTable<Name extends ReadTable>(name: Name, text: string): DataRow<Name>[] {
  return numberedRows(name, text).map(({ values }) => values);
}

/** Also refuses rows that contradict themselves or each other, as a slip in a spreadsheet makes them. */
export function readAttempts(text: string): Attempt[] {
  const rowOfAttempt = new Map<string, number>();
  const rowOfId = new Map<string | null, number>();
  const armOf = new Map<string, string>();
  return numberedRows("attempts", text).map(({ values: attempt, row }) => {
    const { participant_id: id, arm, period, task, tests_passed: passed, tests_total: total } = attempt;
    const refuse = (message: string): never => {
      throw new AppError("invalid", `attempts.csv: row ${row}: ${message}.`);
    };
    const key = JSON.stringify([id, period, task]);
    if (rowOfAttempt.has(key))
      refuse(`it has the participant, period and task of row ${rowOfAttempt.get(key)}`);
    if (attempt.attempt_id !== null && rowOfId.has(attempt.attempt_id))
      refuse(`it has the attempt_id of row ${rowOfId.get(attempt.attempt_id)}`);
    if ((armOf.get(id) ?? arm).toLowerCase() !== arm.toLowerCase()) {
      refuse(`${id} is in arm ${arm} here, and in arm ${armOf.get(id)} above`);
    }
    if (passed !== null && total === null) refuse("tests_passed has a value, but tests_total is empty");
    if (passed !== null && total !== null && passed > total) {
      refuse(`tests_passed (${passed}) is more than tests_total (${total})`);
    }
    rowOfAttempt.set(key, row);
    rowOfId.set(attempt.attempt_id, row);
    armOf.set(id, arm);
    return attempt;
  });
}

function numberedRows<Name extends ReadTable>(
  name: Name,
  text: string,
): { values: DataRow<Name>; row: number }[] {
  const { rows, separator } = parseCsv(text, headerOf(name));
  const read = rowReader(name, separator);
  return rows.map(({ cells, row }) => ({ values: read((column) => cells[column], row), row }));
}
