import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import pg from "pg";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { emptyPglite, emptyPostgres, POSTGRES_URL } from "./database.fixture";
import { migrate, type SqlSession } from "./migrate";
import { openPostgres } from "./open-postgres";
import { describeDatabase, describeSchema } from "./shape.fixture";

async function connect(kind: string): Promise<SqlSession & { close(): Promise<unknown> }> {
  if (kind === "embedded") return emptyPglite();
  const { url, drop } = await emptyPostgres();
  const client = new pg.Client(url);
  await client.connect();
  const query = client.query.bind(client);
  return { exec: query, query: query as SqlSession["query"], close: () => client.end().then(drop) };
}

function migrations(scripts: Record<string, string>) {
  const folder = mkdtempSync(`${tmpdir()}/interject-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, sql] of Object.entries(scripts)) {
    mkdirSync(`${folder}/${name}`);
    writeFileSync(`${folder}/${name}/migration.sql`, sql);
  }
  return folder;
}

describe.each(POSTGRES_URL ? ["embedded", "postgres"] : ["embedded"])("on the %s database", async (kind) => {
  const session = await connect(kind);
  afterAll(() => session.close());
  beforeEach(async () => void (await session.exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public")));

  const first = { "0001_a": "CREATE TABLE t (n int);\nINSERT INTO t VALUES (1);\n" };
  const second = { ...first, "0002_b": "UPDATE t SET n = n + 10;" };
  const rows = async () => (await session.query("SELECT n FROM t")).rows;

  test("the migrations make exactly what schema.prisma describes", async () => {
    await migrate(session);
    const described = describeSchema(readFileSync("prisma/schema.prisma", "utf8"));
    expect(described).toContain("Event.late bool not null default false");
    expect(await describeDatabase(session)).toEqual(described);
  });

  test("each migration runs once, in order, whatever line ends a checkout gave it", async () => {
    await migrate(session, migrations(first));
    await migrate(session, migrations(second));
    await migrate(session, migrations({ ...second, "0001_a": first["0001_a"].replaceAll("\n", "\r\n") }));
    expect(await rows()).toEqual([{ n: 11 }]);
  });

  test("one that fails leaves nothing behind, and can run once mended", async () => {
    const failing = { ...first, "0002_b": "UPDATE t SET n = 0; SELECT no_such_thing();" };
    await expect(migrate(session, migrations(failing))).rejects.toThrow("no_such_thing");
    await migrate(session, migrations(second));
    expect(await rows()).toEqual([{ n: 11 }]);
  });

  test("an edited migration is refused before any later one runs", async () => {
    await migrate(session, migrations(first));
    await expect(migrate(session, migrations({ ...second, "0001_a": "SELECT 1" }))).rejects.toThrow(
      "0001_a differs",
    );
    expect(await rows()).toEqual([{ n: 1 }]);
  });

  test("a database that a newer release has used is refused", async () => {
    await migrate(session, migrations(second));
    await expect(migrate(session, migrations(first))).rejects.toThrow(
      "A newer Interject has used this database (0002_b)",
    );
  });
});

describe.skipIf(!POSTGRES_URL)("opening a Postgres server", () => {
  async function emptyUrl(options?: string) {
    const { url, drop } = await emptyPostgres(options);
    onTestFinished(drop);
    return new URL(url);
  }
  async function open(url: URL, options = {}) {
    const database = await openPostgres(url.href, () => {}, options);
    onTestFinished(database.close);
    return database.db;
  }

  test("five simultaneous starts migrate once", async () => {
    const url = await emptyUrl();
    const [db] = await Promise.all(Array.from({ length: 5 }, () => open(url)));
    expect(
      await db.$queryRaw`SELECT id FROM "_prisma_migrations" WHERE migration_name = '0001_init'`,
    ).toHaveLength(1);
  });

  test("times are right whatever time zone the connection starts in", async () => {
    const url = await emptyUrl();
    url.searchParams.set("options", "-c TimeZone=Asia/Kolkata");
    const db = await open(url);
    await db.study.create({ data: { id: "s", latestVersion: 1, createdAt: new Date(1000) } });
    expect(await db.$queryRaw`SELECT extract(epoch FROM "createdAt")::int AS seconds FROM "Study"`).toEqual([
      { seconds: 1 },
    ]);
  });

  test("a connection lost in a transaction stores nothing, and the next request works", async () => {
    const db = await open(await emptyUrl());
    const cut = db.$transaction(async (tx) => {
      await tx.rateLimit.create({ data: { key: "k", minute: 1, count: 1 } });
      await tx.$queryRaw`SELECT pg_terminate_backend(pg_backend_pid())`;
    });
    await expect(cut).rejects.toThrow();
    await expect.poll(() => db.rateLimit.count()).toBe(0);
  });

  test("connections that go silent are replaced, in a transaction too", async () => {
    const url = await emptyUrl();
    const pairs: [net.Socket, net.Socket][] = [];
    const target = { host: url.hostname, port: Number(url.port || 5432) };
    const proxy = net.createServer((near) => {
      const far = net.connect(target);
      near
        .on("error", () => {})
        .pipe(far.on("error", () => {}))
        .pipe(near);
      pairs.push([near, far]);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    url.host = `127.0.0.1:${(proxy.address() as net.AddressInfo).port}`;
    const db = await open(url, { silenceMs: 1500 });
    onTestFinished(() => void proxy.close());
    const goSilent = () => pairs.map(([near, far]) => far.unpipe(near));

    await db.study.count();
    goSilent();
    await expect(db.study.count()).rejects.toThrow("stopped answering");
    await expect(db.$transaction(async (tx) => goSilent() && (await tx.study.count()))).rejects.toThrow();
    expect(await db.study.count()).toBe(0);
  });

  test("a role's own schema is used, unless the tables are already in another", async () => {
    for (const [schema, openedBefore] of [
      ["own", false],
      ["public", true],
    ]) {
      const url = await emptyUrl();
      if (openedBefore) await open(url);
      const client = new pg.Client(url.href);
      await client.connect();
      await client.query("CREATE SCHEMA own").finally(() => client.end());
      url.searchParams.set("options", "-c search_path=own,public");
      const db = await open(url);
      await db.study.create({ data: { id: "s", latestVersion: 1, createdAt: new Date() } });
      expect(await db.$queryRawUnsafe(`SELECT id FROM ${schema}."Study"`)).toEqual([{ id: "s" }]);
    }
  });

  test("a database that cannot hold every character is refused at the start", async () => {
    const url = await emptyUrl("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    await expect(open(url)).rejects.toThrow("encoded in LATIN1");
  });

  test("a database that does not exist is named, and the password is not", async () => {
    const url = new URL(POSTGRES_URL ?? "");
    url.pathname = "interject_test_missing";
    url.password ||= "hunter2";
    const message = await open(url).catch((error) => error.message);
    expect(message).toBe(
      'Cannot reach the database in DATABASE_URL: database "interject_test_missing" does not exist',
    );
  });
});
