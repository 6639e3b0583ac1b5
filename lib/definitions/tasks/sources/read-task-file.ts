import type { z } from "zod";
import { columnKey, parseCsv } from "@/lib/base/input/csv";
import { withLineFeeds } from "@/lib/base/input/text";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { humanEvalSchema } from "./humaneval";
import { MAX_IMPORT_BYTES } from "./import-text";
import { mbppSchema } from "./mbpp";
import { realHumanEvalSchema, type SourceTask } from "./source-task";

const MAX_IMPORTED_TASKS = 2000;

/** A task of the file, or why that one could not be read. */
export type SourceEntry = { name: string; task: SourceTask } | { name: string; problem: string };

type Cells = Record<string, unknown>;
type SourceRecord = { place: string; cells: Cells } | { place: string; problem: string };

/** Reads tasks from RealHumanEval, HumanEval or MBPP. Each task's fields say which it is from. */
export function readTaskFile({ file, text }: { file: string; text: string }): SourceEntry[] {
  if (text.length > MAX_IMPORT_BYTES) {
    throw new AppError("too_large", `${file} is larger than ${MAX_IMPORT_BYTES / 1e6} MB.`);
  }
  const body = withLineFeeds(text).replace(/^\ufeff/, "");
  const isJson =
    /\.(jsonl?|ndjson)(\.gz)?$/i.test(file) || (!/\.[ct]sv$/i.test(file) && /^\s*[[{]/.test(body));
  const records = isJson ? jsonRecords(file, body) : csvRecords(file, body);
  if (records.length === 0) throw new AppError("invalid", `${file} contains no tasks.`);
  if (records.length > MAX_IMPORTED_TASKS) {
    throw new AppError(
      "too_large",
      `${file} holds ${records.length} tasks, and the limit is ${MAX_IMPORTED_TASKS}.`,
    );
  }
  return records.map((record) => {
    const { place } = record;
    if ("problem" in record) return { name: place, problem: `${file}: ${place} ${record.problem}` };
    const { cells } = record;
    const parsed = schemaFor(cells).safeParse(cells);
    if (parsed.success) return { name: parsed.data.name, task: parsed.data };
    const name = cells.name ?? cells.task_id;
    const causes = parsed.error.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`);
    return {
      name: (typeof name === "string" && name.trim()) || place,
      problem: `${file}: ${place}: ${causes.join(", ")}.`,
    };
  });
}

function schemaFor(cells: Cells): z.ZodType<SourceTask> {
  const has = (...fields: string[]): boolean => fields.some((field) => field in cells);
  if (has("unit_test", "task_description")) return realHumanEvalSchema;
  if (has("test_list", "code")) return mbppSchema;
  return has("canonical_solution", "entry_point", "task_id") ? humanEvalSchema : realHumanEvalSchema;
}

function csvRecords(file: string, text: string): SourceRecord[] {
  const { rows } = parseCsv(text, { file, required: Object.keys(realHumanEvalSchema.shape) });
  return rows.map(({ row, cells }) => ({ place: `row ${row}`, cells }));
}

/** One JSON value, or one on each line. People name both kinds .json, so the contents decide. */
function jsonRecords(file: string, text: string): SourceRecord[] {
  const whole = parseJson(text);
  if ("value" in whole)
    return [whole.value].flat().map((item, index) => ({ place: `task ${index + 1}`, cells: cellsOf(item) }));
  const lines = text.split("\n").flatMap((line, index): SourceRecord[] => {
    if (line.trim() === "") return [];
    const [place, parsed] = [`line ${index + 1}`, parseJson(line)];
    return ["value" in parsed ? { place, cells: cellsOf(parsed.value) } : { place, ...parsed }];
  });
  const isJsonLines = !/^\s*(\[|\{\s*\n)/.test(text) && lines.some((line) => "cells" in line);
  if (lines.length > 0 && !isJsonLines) throw new AppError("invalid", `${file} ${whole.problem}`);
  return lines;
}

function parseJson(text: string): { value: unknown } | { problem: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { problem: `is not valid JSON: ${messageOf(error)}` };
  }
}

function cellsOf(item: unknown): Cells {
  return Object.fromEntries(
    Object.entries(item ?? {}).map(([key, value]) => [
      columnKey(key),
      typeof value === "string" ? withLineFeeds(value) : value,
    ]),
  );
}
