import type { PGlite } from "@electric-sql/pglite";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import type { Database } from "./database";
import { PrismaClient } from "./generated/client";
import { migrate } from "./migrate";

export interface OpenDatabase {
  db: Database;
  durable: boolean;
  close(): Promise<void>;
}

// When a class starts at the same minute, its transactions queue. Waiting beats failing.
const transactionOptions = { maxWait: 60_000, timeout: 60_000 };

// The adapters write times with no zone. Not a start-up option, which one in the URL would replace.
const USE_UTC = "SET TimeZone = 'UTC'";

export async function openPostgres(url: string, onError: (error: Error) => void): Promise<OpenDatabase> {
  const pool = new pg.Pool({
    connectionString: url,
    max: 10,
    connectionTimeoutMillis: transactionOptions.maxWait,
    onConnect: (client) => client.query(USE_UTC),
  });
  pool.on("error", onError);
  const client = await pool.connect().catch((error: unknown) => {
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new AppError("unavailable", `Cannot reach the database in DATABASE_URL: ${messageOf(cause)}`);
  });
  try {
    await requireUnicode(client);
    await migrate({
      exec: (script) => client.query(script),
      query: async <Row>(sql: string, values?: unknown[]) => ({
        rows: (await client.query(sql, values)).rows as Row[],
      }),
    });
  } finally {
    client.release(true);
  }
  const db = new PrismaClient({
    adapter: new PrismaPg(pool, { disposeExternalPool: true }),
    transactionOptions,
  });
  return { db, durable: true, close: () => db.$disconnect() };
}

/** Any other encoding would refuse the first emoji, in the middle of a study. SQL_ASCII stores any bytes. */
async function requireUnicode(client: pg.ClientBase): Promise<void> {
  const encoding = (await client.query<{ server_encoding: string }>("SHOW server_encoding")).rows[0]
    ?.server_encoding;
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    throw new AppError(
      "invalid",
      `The database in DATABASE_URL is encoded in ${encoding}. Create one in UTF8.`,
    );
  }
}

export async function openPglite(pglite: PGlite): Promise<OpenDatabase> {
  await pglite.exec(USE_UTC);
  await migrate(pglite);
  const db = new PrismaClient({ adapter: new PrismaPGlite(pglite), transactionOptions });
  return {
    db,
    durable: false,
    async close() {
      await db.$disconnect();
      if (!pglite.closed) await pglite.close();
    },
  };
}
