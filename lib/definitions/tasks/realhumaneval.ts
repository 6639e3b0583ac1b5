import { z } from "zod";
import { columnKey, parseCsv } from "@/lib/base/input/csv";
import { withLineFeeds } from "@/lib/base/input/text";
import { AppError, messageOf } from "@/lib/base/shared/errors";

export const MAX_IMPORT_BYTES = 10_000_000;
const MAX_IMPORTED_TASKS = 500;

/** Trimmed, since a space after the separator would indent the first line of code. */
const trimmed = z.string("is missing or is not text").trim();
const filled = trimmed.min(1, "is empty");
const sourceTaskSchema = z.object({
  name: filled,
  task_description: filled,
  function_signature: trimmed,
  unit_test: filled,
  solution: filled,
});
export type SourceTask = z.infer<typeof sourceTaskSchema>;

/** A task of the file, or why that one could not be read. */
export type SourceEntry = { name: string; task: SourceTask } | { name: string; problem: string };

/** Reads RealHumanEval's tasks: its CSV, or JSON holding one task or a list of them. */
export function readRealHumanEval({ file, text }: { file: string; text: string }): SourceEntry[] {
  if (text.length > MAX_IMPORT_BYTES) {
    throw new AppError("too_large", `${file} is larger than ${MAX_IMPORT_BYTES / 1e6} MB.`);
  }
  const body = withLineFeeds(text).replace(/^\ufeff/, "");
  const isJson = /\.json$/i.test(file) || (!/\.[ct]sv$/i.test(file) && /^\s*[[{]/.test(body));
  const records = isJson ? jsonRecords(file, body) : csvRecords(file, body);
  if (records.length === 0) throw new AppError("invalid", `${file} contains no tasks.`);
  if (records.length > MAX_IMPORTED_TASKS) {
    throw new AppError(
      "too_large",
      `${file} holds ${records.length} tasks, and the limit is ${MAX_IMPORTED_TASKS}.`,
    );
  }
  return records.map(({ place, cells }) => {
    const name = (typeof cells.name === "string" && cells.name.trim()) || place;
    const parsed = sourceTaskSchema.safeParse(cells);
    if (parsed.success) return { name, task: parsed.data };
    const causes = parsed.error.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`);
    return { name, problem: `${file}: ${place}: ${causes.join(", ")}.` };
  });
}

interface SourceRecord {
  place: string;
  cells: Record<string, unknown>;
}

function csvRecords(file: string, text: string): SourceRecord[] {
  const { rows } = parseCsv(text, { file, required: Object.keys(sourceTaskSchema.shape) });
  return rows.map(({ row, cells }) => ({ place: `row ${row}`, cells }));
}

function jsonRecords(file: string, text: string): SourceRecord[] {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new AppError("invalid", `${file} is not valid JSON: ${messageOf(error)}`);
  }
  return [data].flat().map((item, index) => ({
    place: `task ${index + 1}`,
    cells: Object.fromEntries(
      Object.entries(item ?? {}).map(([key, value]) => [
        columnKey(key),
        typeof value === "string" ? withLineFeeds(value) : value,
      ]),
    ),
  }));
}
