import type { Socket } from "node:net";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { type OpenDatabase, TRANSACTION_OPTIONS, USE_UTC } from "./database";
import { PrismaClient } from "./generated/client";
import { migrate } from "./migrate";

/** The schema that already has our tables, or else the one in which `psql` would create them. */
const USE_SCHEMA = `SELECT set_config('search_path', coalesce(
  (SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass('_prisma_migrations')),
  current_setting('search_path')), false)`;

const TLS_FIXES: [RegExp, string][] = [
  [
    /self.signed|unable to (verify|get)/i,
    "The server's certificate comes from an authority that this machine does not know. " +
      "Add sslrootcert=FILE to the URL, with your provider's CA file, or use sslmode=no-verify to skip the check.",
  ],
  [/does not match certificate/i, "Use the host name that is in the server's certificate."],
  [/does not support SSL/i, "Remove sslmode from the URL, or turn on TLS in the server."],
  [
    /no encryption|SSL.* required|SSL off/i,
    "The server may require TLS. Add sslmode=verify-full to the URL.",
  ],
];

interface PoolOptions {
  connections?: number;
  /** A connection in use that says nothing for this long is closed, because after a failover it never would. */
  silenceMs?: number;
}

export async function openPostgres(
  url: string,
  onError: (error: Error) => void,
  { connections = 10, silenceMs = 20_000 }: PoolOptions = {},
): Promise<OpenDatabase> {
  const socketOf = (client: pg.ClientBase): Socket => (client as pg.Client).connection.stream as Socket;
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    connectionTimeoutMillis: TRANSACTION_OPTIONS.maxWait,
    onConnect(client) {
      const socket = socketOf(client).setTimeout(silenceMs);
      socket.on("timeout", () => socket.destroy(new Error("The database stopped answering.")));
      // The query that is waiting gets the same error.
      client.on("error", () => {});
      // The server, too, must let go of the locks of a connection that has gone silent.
      return client.query(
        `${USE_UTC}; SET idle_in_transaction_session_timeout = ${silenceMs * 3}; ${USE_SCHEMA}`,
      );
    },
  });
  pool.on("error", onError);
  pool.on("acquire", (client) => socketOf(client).setTimeout(silenceMs));
  pool.on("release", (_error, client) => socketOf(client).setTimeout(0));

  const client = await pool.connect().catch((error: unknown) => {
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    const fix = TLS_FIXES.find(([pattern]) => pattern.test(cause))?.[1];
    throw new AppError(
      "unavailable",
      `Cannot reach the database in DATABASE_URL: ${cause}${fix ? `. ${fix}` : ""}`,
    );
  });
  socketOf(client).setTimeout(0);
  const schema = await prepare(client).finally(() => client.release(true));
  const db = new PrismaClient({
    adapter: new PrismaPg(pool, { schema, disposeExternalPool: true }),
    transactionOptions: TRANSACTION_OPTIONS,
  });
  return {
    db,
    async check() {
      const { rows } = await pool
        .query<{ transaction_read_only: string }>("SHOW transaction_read_only")
        .catch(() => {
          throw new AppError("unavailable", "The database cannot be reached.");
        });
      if (rows[0]?.transaction_read_only === "on")
        throw new AppError("unavailable", "The database is read-only.");
    },
    close: () => db.$disconnect(),
  };
}

/** Migrates the database, and returns the name of its schema. */
async function prepare(client: pg.ClientBase): Promise<string | undefined> {
  const { rows } = await client.query<{ encoding: string; schema: string }>(
    "SELECT current_setting('server_encoding') AS encoding, current_schema() AS schema",
  );
  const { encoding, schema } = rows[0] ?? {};
  // Any other encoding would refuse the first emoji, in the middle of a study. SQL_ASCII stores any bytes.
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    throw new AppError(
      "invalid",
      `The database in DATABASE_URL is encoded in ${encoding}. Create one in UTF8.`,
    );
  }
  await migrate({
    exec: (script) => client.query(script),
    query: async <Row>(sql: string, values?: unknown[]) => ({
      rows: (await client.query(sql, values)).rows as Row[],
    }),
  });
  return schema;
}
