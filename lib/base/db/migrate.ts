import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { AppError } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";

/** One connection, which both drivers can give. */
export interface SqlSession {
  exec(script: string): Promise<unknown>;
  query<Row>(sql: string, values?: unknown[]): Promise<{ rows: Row[] }>;
}

const MIGRATION_LOCK = 7_411_003;

// Prisma's own table, so that its tools agree. Its migration engine is a download, which closed networks refuse.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  id VARCHAR(36) PRIMARY KEY, checksum VARCHAR(64) NOT NULL, finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL, logs TEXT, rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(), applied_steps_count INTEGER NOT NULL DEFAULT 0)`;

export async function migrate(session: SqlSession, folder = packagePath("prisma/migrations")): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
  await session.exec(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
  try {
    await session.exec(HISTORY_TABLE);
    const { rows: applied } = await session.query<{ name: string; checksum: string }>(
      'SELECT migration_name AS name, checksum FROM "_prisma_migrations" WHERE finished_at IS NOT NULL',
    );
    const unknown = applied.find(({ name }) => !names.includes(name));
    if (unknown) {
      throw new AppError(
        "conflict",
        `A newer Interject has used this database (${unknown.name}). Upgrade to open it.`,
      );
    }
    for (const name of names) {
      const sql = (await readFile(`${folder}/${name}/migration.sql`, "utf8")).replaceAll("\r\n", "\n");
      const checksum = createHash("sha256").update(sql).digest("hex");
      const earlier = applied.find((row) => row.name === name);
      if (!earlier) await apply(session, { name, sql, checksum });
      else if (earlier.checksum !== checksum) {
        throw new AppError("conflict", `Migration ${name} differs from the one that this database ran.`);
      }
    }
  } finally {
    await session.exec(`SELECT pg_advisory_unlock(${MIGRATION_LOCK})`);
  }
}

async function apply(
  session: SqlSession,
  migration: { name: string; sql: string; checksum: string },
): Promise<void> {
  await session.exec("BEGIN");
  try {
    await session.exec(migration.sql);
    await session.query(
      `INSERT INTO "_prisma_migrations" (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), migration.checksum, migration.name],
    );
    await session.exec("COMMIT");
  } catch (error) {
    await session.exec("ROLLBACK");
    throw error;
  }
}
