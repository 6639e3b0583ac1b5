import { createReadStream, createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Transaction } from "@/lib/base/db/database";
import type { Services } from "@/lib/base/services/services";
import { audit } from "@/lib/definitions/study/server/audit";
import { BACKUP_FORMAT, backupFileName, TABLES, type Table } from "../format";
import { temporaryFile } from "./temporary-file";

export const WHOLE_DATABASE_TIMEOUT_MS = 3_600_000;
const ROWS_PER_FETCH = 200;
const LARGE_ROW_BYTES = 100_000;
const LARGE_COLUMNS: Partial<Record<Table, string>> = { Event: "dataJson", ModelCall: "messagesJson" };

/** Written to a file first, so that a slow download holds no transaction open. */
export async function makeBackup({ db, now }: Services, signal?: AbortSignal): Promise<Response> {
  const createdAt = new Date(now()).toISOString();
  await audit(db, { time: now(), action: "backup_made" });
  const { file, remove } = await temporaryFile();
  try {
    await db.$transaction(
      (tx) => pipeline(backupLines(tx, createdAt), createGzip(), createWriteStream(file), { signal }),
      { isolationLevel: "RepeatableRead", timeout: WHOLE_DATABASE_TIMEOUT_MS },
    );
    const headers = {
      "content-type": "application/gzip",
      "content-length": String((await stat(file)).size),
      "content-disposition": `attachment; filename="${backupFileName(createdAt)}"`,
      "cache-control": "no-store, no-transform",
    };
    const download = createReadStream(file, { signal }).on("close", () => void remove().catch(() => {}));
    return new Response(Readable.toWeb(download) as ReadableStream<Uint8Array>, { headers });
  } catch (error) {
    await remove();
    throw error;
  }
}

async function* backupLines(tx: Transaction, createdAt: string): AsyncGenerator<string> {
  yield `${JSON.stringify({ interjectBackup: BACKUP_FORMAT, createdAt })}\n`;
  const rows: Record<string, number> = {};
  for (const table of TABLES) {
    let count = 0;
    for (const { where, rowsPerFetch } of passesOver(table)) {
      await tx.$executeRawUnsafe(
        `DECLARE dump NO SCROLL CURSOR FOR SELECT row_to_json(t)::text AS json FROM "${table}" t WHERE ${where}`,
      );
      while (true) {
        const page = await tx.$queryRawUnsafe<{ json: string }[]>(`FETCH ${rowsPerFetch} FROM dump`);
        if (page.length === 0) break;
        count += page.length;
        yield page.map(({ json }) => `["${table}",${json}]\n`).join("");
      }
      await tx.$executeRawUnsafe("CLOSE dump");
    }
    rows[table] = count;
  }
  yield `${JSON.stringify({ rows })}\n`;
}

/** Large rows come one at a time: a participant can store events of megabytes, and a page of those fits no string. */
function passesOver(table: Table): { where: string; rowsPerFetch: number }[] {
  const column = LARGE_COLUMNS[table];
  if (!column) return [{ where: "true", rowsPerFetch: ROWS_PER_FETCH }];
  const isLarge = `coalesce(octet_length("${column}"), 0) > ${LARGE_ROW_BYTES}`;
  return [
    { where: `NOT (${isLarge})`, rowsPerFetch: ROWS_PER_FETCH },
    { where: isLarge, rowsPerFetch: 1 },
  ];
}
