import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { MessageChannel } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { callsOver } from "@/lib/base/shared/server/remote-calls";
import type { OpenDatabase } from "./database";
import { embeddedClient, type QueryMethods } from "./embedded/embedded-client";
import { sharePglite } from "./embedded/share-pglite";
import { openPostgres } from "./open-postgres";

export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

const EMPTY = path.resolve("node_modules/.cache/interject/empty-postgres.tar");

/** Making a PGlite takes seconds, and loading one a fraction of that. It is not yet migrated. */
export async function emptyPglite(dataDir?: string) {
  if (!existsSync(EMPTY)) {
    const made = await PGlite.create();
    const unfinished = `${EMPTY}.${randomUUID()}`;
    await mkdir(path.dirname(EMPTY), { recursive: true });
    await writeFile(unfinished, Buffer.from(await (await made.dumpDataDir("none")).arrayBuffer()));
    await rename(unfinished, EMPTY);
    await made.close();
  }
  if (dataDir) await mkdir(dataDir, { recursive: true });
  return PGlite.create({ dataDir, loadDataDir: new Blob([await readFile(EMPTY)]) });
}

/** The embedded database, but in this thread. */
export async function openPglite(pglite: PGlite): Promise<OpenDatabase> {
  const { serve } = await sharePglite(pglite);
  const openPort = async () => {
    const { port1, port2 } = new MessageChannel();
    serve(port2);
    return port1;
  };
  const port = await openPort();
  const call = callsOver<QueryMethods>(port, () => new Error("The database was closed."));
  const db = embeddedClient(async () => call);
  return {
    db,
    embedded: { erase: (work) => work(), scrub: async () => {}, openPort },
    check: async () => void (await db.$queryRaw`SELECT 1`),
    async close() {
      port.close();
      await pglite.close();
    },
  };
}

async function onServer(sql: string) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** A new, empty database on the server in TEST_DATABASE_URL. */
export async function emptyPostgres(options = "") {
  const name = `interject_test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`CREATE DATABASE ${name} ${options}`);
  const url = new URL(POSTGRES_URL ?? "");
  url.pathname = name;
  return { url: url.href, drop: () => onServer(`DROP DATABASE ${name} WITH (FORCE)`) };
}

export async function testDatabase({ embedded = !POSTGRES_URL } = {}) {
  if (embedded) return openPglite(await emptyPglite());
  const { url, drop } = await emptyPostgres();
  const database = await openPostgres(url, () => {});
  return { ...database, close: () => database.close().then(drop) };
}
