import type { FileHandle } from "node:fs/promises";
import { ReadableStream as NodeStream } from "node:stream/web";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import { linesOf } from "@/lib/base/shared/json-lines";
import { bytesIn } from "@/lib/base/shared/server/temporary-file";
import {
  BACKUP_FORMAT,
  type BackupSummary,
  footerSchema,
  headerSchema,
  MAX_ROW_CHARACTERS,
  rowLineSchema,
  TABLES,
  type Table,
} from "../format";

export type Row = Record<string, unknown>;

const NOT_A_BACKUP =
  "This is not an Interject backup. Give the .jsonl.gz file as it was saved, still compressed.";
const DAMAGED = "The backup is cut off or damaged.";

export function newerBackup(why: string): AppError {
  return new AppError("invalid", `A newer Interject made this backup (${why}). Upgrade to restore it.`);
}

/** Reads a backup to its end, and throws unless it is whole. */
export async function readBackup(
  file: FileHandle,
  onRow: (table: Table, row: Row, characters: number) => Promise<void> = async () => {},
): Promise<BackupSummary> {
  const rows: BackupSummary["rows"] = {};
  let createdAt: string | undefined;
  let promised: BackupSummary["rows"] | undefined;
  for await (const { value, characters } of jsonLines(file)) {
    if (createdAt === undefined) {
      const header = headerSchema.safeParse(value).data;
      if (!header) throw new AppError("invalid", NOT_A_BACKUP);
      if (header.interjectBackup > BACKUP_FORMAT) throw newerBackup(`format ${header.interjectBackup}`);
      createdAt = header.createdAt;
      continue;
    }
    if (promised) throw new AppError("invalid", DAMAGED);
    const [name, row] = rowLineSchema.safeParse(value).data ?? [];
    if (!row) {
      promised = footerSchema.safeParse(value).data?.rows;
      if (!promised) throw new AppError("invalid", DAMAGED);
      continue;
    }
    const table = TABLES.find((known) => known === name);
    if (!table) throw newerBackup("it has a table that this version does not know");
    rows[table] = (rows[table] ?? 0) + 1;
    await onRow(table, row, characters);
  }
  if (createdAt === undefined) throw new AppError("invalid", NOT_A_BACKUP);
  const footer = promised;
  if (!footer || TABLES.some((table) => (footer[table] ?? 0) !== (rows[table] ?? 0))) {
    throw new AppError("invalid", DAMAGED);
  }
  return { createdAt, rows: footer };
}

async function* jsonLines(file: FileHandle): AsyncGenerator<{ value: unknown; characters: number }> {
  const isGzip = (await file.read(Buffer.alloc(2), 0, 2, 0)).buffer.toString("hex") === "1f8b";
  if (!isGzip) throw new AppError("invalid", NOT_A_BACKUP);
  let started = false;
  try {
    for await (const line of linesOf(
      (NodeStream.from(bytesIn(file)) as ReadableStream<BufferSource>).pipeThrough(
        new DecompressionStream("gzip"),
      ),
      MAX_ROW_CHARACTERS,
    )) {
      yield { value: JSON.parse(line), characters: line.length };
      started = true;
    }
  } catch (error) {
    if (isAppError(error)) throw error;
    throw new AppError("invalid", error instanceof SyntaxError && !started ? NOT_A_BACKUP : DAMAGED);
  }
}
