import { z } from "zod";
import { columnKey } from "@/lib/base/input/csv";
import { AppError } from "@/lib/base/shared/errors";
import { type Cell, restoreCell } from "@/lib/research/export/csv";

/** What R, pandas and spreadsheets write for an empty cell. */
const MISSING = /^(?:|na|n\/a|#n\/a|<na>|nan|null|none)$/i;
/** Spreadsheets write truth values in the language of their menus. */
const TRUE = /^(?:true|1|1[.,]0+|yes|y|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const FALSE = /^(?:false|0|0[.,]0+|no|n|falsch|faux|falso|onwaar)$/i;

const PLAIN = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
/** A thousand and something, or one and a bit. */
const TWO_READINGS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell.trim());
}

/** Takes a decimal point or comma. A mark groups digits only where it cannot be the decimal one. */
export function parseNumber(cell: string): number | null {
  const text = cell.trim().replace("−", "-");
  if (text.length > 40) return null;
  const [, whole, , fraction = "0"] = GROUPED.exec(text) ?? [];
  const value = PLAIN.test(text)
    ? Number(text.replace(",", "."))
    : Number(`${whole?.replace(/[^\d+-]/g, "")}.${fraction}`);
  return Number.isFinite(value) ? value : null;
}

interface Reading {
  optional: boolean;
  unchecked?: boolean;
  /** A number may be negative. */
  signed?: boolean;
  separator: string;
}

/** Reads a column's cells as its schema in the export says. A refusal's message follows the column's name. */
export function cellReader(
  column: z.ZodType,
  { optional, unchecked, signed, separator }: Reading,
): (cell: string) => Cell {
  const schema = column instanceof z.ZodNullable ? column.unwrap() : column;
  const mayBeEmpty = optional || schema !== column;
  return (cell) => {
    const text = restoreCell(cell).trim();
    // A survey's answer is a number or text, and may well be the word "none".
    if (schema instanceof z.ZodUnion) return text;
    const isText = schema instanceof z.ZodString;
    if (unchecked && isText) return text;
    if (unchecked && /^-\d+(?:\.\d+)?(?:e\+\d+)?$/.test(text)) return Number(text);
    if (isText ? text === "" || (mayBeEmpty && text === "NA") : isMissing(text)) {
      return mayBeEmpty ? null : refuse(text === "" ? "is empty" : `is "${text}", but needs a value`);
    }
    if (schema instanceof z.ZodNumber)
      return readNumber(text, schema.format === "safeint", separator, signed);
    if (schema instanceof z.ZodBoolean) {
      return (
        TRUE.test(text) || (FALSE.test(text) ? false : refuse(`is ${quoted(text)}. Write true or false`))
      );
    }
    if (schema instanceof z.ZodEnum) {
      const value = columnKey(text);
      if (schema.options.includes(value)) return value;
      refuse(`is ${quoted(text)}. Write one of ${schema.options.join(", ")}`);
    }
    return text;
  };
}

function readNumber(text: string, whole: boolean, separator: string, signed = false): number {
  const value = parseNumber(text);
  if (value === null || (value < 0 && !signed) || Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    refuse(`is ${quoted(text)}, which is not a number${signed ? "" : " from 0 up"}`);
  }
  if (TWO_READINGS.test(text) && (whole || (separator === "," && text.includes(",")))) {
    refuse(`is ${quoted(text)}, which can be read in two ways. Save it without a thousands separator`);
  }
  if (whole && !Number.isInteger(value)) refuse(`is ${quoted(text)}, which is not a whole number`);
  return value;
}

function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

function refuse(message: string): never {
  throw new AppError("invalid", message);
}
