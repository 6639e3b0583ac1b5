import { createWriteStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Transaction } from "@/lib/base/db/database";
import { toJson } from "@/lib/base/db/json";
import type { Services } from "@/lib/base/services/services";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { audit } from "@/lib/definitions/study/server/audit";
import { readStudyFile } from "@/lib/definitions/study/server/read-study-file";
import { type BackupSummary, MAX_BACKUP_BYTES, TABLES, type Table } from "../format";
import { WHOLE_DATABASE_TIMEOUT_MS } from "./make-backup";
import { newerBackup, type Row, readBackup } from "./read-backup";
import { temporaryFile } from "./temporary-file";

const CHARACTERS_PER_INSERT = 1_000_000;

/** All or nothing. The upload is stored and checked first, so the tables are locked only while they are filled. */
export async function restoreBackup(
  services: Services,
  { upload, replace }: { upload: Request; replace: boolean },
): Promise<BackupSummary> {
  const bundled = await bundledStudies();
  const { file, remove } = await temporaryFile();
  try {
    await pipeline(bytesOf(upload), createWriteStream(file));
    const summary = await readBackup(file);
    await services.db.$transaction(
      async (tx) => {
        await tx.$executeRawUnsafe(`LOCK TABLE "${TABLES.join('", "')}" IN EXCLUSIVE MODE`);
        if (!replace) await requireFreshInstall(tx, bundled);
        for (const table of TABLES.toReversed()) await tx.$executeRawUnsafe(`DELETE FROM "${table}"`);
        await insertRows(tx, file);
        await resumeCounters(tx);
        const detail = { createdAt: summary.createdAt, replace };
        await audit(tx, { time: services.now(), action: "backup_restored", detail });
      },
      { timeout: WHOLE_DATABASE_TIMEOUT_MS },
    );
    services.wakeJobs();
    return summary;
  } finally {
    await remove();
  }
}

async function* bytesOf({ body, headers }: Request): AsyncGenerator<Uint8Array> {
  const tooLarge = new AppError("too_large", `A backup may be ${MAX_BACKUP_BYTES / 1e9} GB at most.`);
  if (Number(headers.get("content-length")) > MAX_BACKUP_BYTES) throw tooLarge;
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_BACKUP_BYTES) throw tooLarge;
    yield chunk;
  }
}

async function bundledStudies(): Promise<string[]> {
  const names = (await readdir(packagePath("studies"))).filter((name) => name.endsWith(".yaml"));
  return Promise.all(
    names.map(async (name) => toJson((await readStudyFile(packagePath("studies", name))).yaml)),
  );
}

async function requireFreshInstall(tx: Transaction, bundled: string[]): Promise<void> {
  const held = {
    participants: await tx.participant.count(),
    invitations: await tx.invitation.count(),
    "saved versions": await tx.version.count({ where: { NOT: { number: 1, yamlJson: { in: bundled } } } }),
  };
  const found = Object.entries(held).flatMap(([kind, count]) => (count > 0 ? [`${kind}: ${count}`] : []));
  if (found.length === 0) return;
  throw new AppError(
    "conflict",
    `This server already has data (${found.join(", ")}). Nothing was changed. ` +
      "Restore to a new install, or add --replace to delete all of it first.",
  );
}

async function insertRows(tx: Transaction, file: string): Promise<void> {
  let batch: { table: Table; rows: Row[]; characters: number } | undefined;
  await readBackup(file, async (table, row, characters) => {
    if (batch?.table !== table || batch.characters > CHARACTERS_PER_INSERT) {
      if (batch) await insert(tx, batch.table, batch.rows);
      batch = { table, rows: [], characters: 0 };
    }
    batch.rows.push(row);
    batch.characters += characters;
  });
  if (batch) await insert(tx, batch.table, batch.rows);
}

/** Names only the backup's own columns, so that one added since gets its default. */
async function insert(tx: Transaction, table: Table, rows: Row[]): Promise<void> {
  const known = await tx.$queryRaw<{ name: string }[]>`
    SELECT column_name::text AS name FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name::text = ${table}`;
  const columns = [...new Set(rows.flatMap(Object.keys))];
  if (!columns.every((column) => known.some(({ name }) => name === column))) {
    throw newerBackup(`its ${table} table has a column that this version does not know`);
  }
  const list = `"${columns.join('", "')}"`;
  const sql = `INSERT INTO "${table}" (${list}) SELECT ${list} FROM json_populate_recordset(NULL::"${table}", $1::text::json)`;
  await tx.$executeRawUnsafe(sql, JSON.stringify(rows)).catch((error: unknown) => {
    const cause = messageOf(error).trim().split("\n").at(-1);
    throw new AppError(
      "invalid",
      `The backup's ${table} rows could not be stored, so nothing was changed. ${cause}`,
    );
  });
}

/** Rows keep their numbers, so new ones must count on from the highest. */
async function resumeCounters(tx: Transaction): Promise<void> {
  const counted = await tx.$queryRaw<{ table: string; column: string }[]>`
    SELECT table_name::text AS table, column_name::text AS column FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval(%'`;
  for (const { table, column } of counted.filter(({ table }) => TABLES.some((ours) => ours === table))) {
    // Never backwards: a sequence ignores a rollback.
    const sequence = `pg_get_serial_sequence('"${table}"', '${column}')`;
    await tx.$executeRawUnsafe(
      `SELECT setval(${sequence}, GREATEST(max("${column}"), nextval(${sequence}))) FROM "${table}"`,
    );
  }
}
