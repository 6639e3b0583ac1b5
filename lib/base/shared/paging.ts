import { z } from "zod";

export const PAGE_SIZE = 50;

export const pageSchema = z.coerce.number().int().min(1).max(1_000_000).default(1);

/** Postgres refuses U+0000, and nothing that can be found holds one. */
export const searchSchema = z
  .string()
  .trim()
  .max(200)
  .regex(/^[^\0]*$/)
  .default("");

export interface Paged<Row> {
  rows: Row[];
  /** On all pages. */
  total: number;
}

export function pageWindow(page: number): { skip: number; take: number } {
  return { skip: (page - 1) * PAGE_SIZE, take: PAGE_SIZE };
}

/** Matches the text anywhere and in any letter case, with % and _ standing for themselves. */
export function containing(text: string): { contains: string; mode: "insensitive" } {
  return { contains: text.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" };
}
