import { mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { callsOver } from "@/lib/base/shared/server/remote-calls";
import { emptyPglite } from "../database.fixture";
import { embeddedClient } from "./embedded-client";
import { openEmbedded } from "./open-embedded";

const folder = mkdtempSync(`${tmpdir()}/interject-`);
await (await emptyPglite(path.join(folder, "postgres"))).close();
const errors: string[] = [];
const { db, embedded, check, close } = await openEmbedded(folder, ({ message }) => errors.push(message));
afterAll(() => close().then(() => rmSync(folder, { recursive: true })));

const add = (key: string, client = db) => client.rateLimit.create({ data: { key, minute: 1, count: 1 } });
const has = async (key: string) => (await db.rateLimit.count({ where: { key } })) === 1;

test("commits are synced to disk", async () => {
  expect(
    await db.$queryRaw`SELECT current_setting('fsync') AS on, current_setting('wal_sync_method') AS by`,
  ).toEqual([{ on: "on", by: "fsync" }]);
});

test("a commit that fails is reported", async () => {
  await db.$executeRaw`CREATE TABLE late (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)`;
  await expect(db.$transaction((tx) => tx.$executeRaw`INSERT INTO late VALUES (1), (1)`)).rejects.toThrow();
  await check();
});

test("a thread that dies in a transaction stores nothing, and holds nobody up", async () => {
  const port = await embedded.openPort();
  const call = callsOver(port, () => new Error("closed"));
  const dying = embeddedClient(async () => call).$transaction(async (tx) => {
    await add("half", tx);
    port.close();
  });
  await expect(dying).rejects.toThrow("closed");
  expect(await has("half")).toBe(false);
});

test("a scrub leaves no trace of erased rows in the files", async () => {
  const filesWith = (text: string) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
      (file) => file.isFile() && readFileSync(path.join(file.parentPath, file.name)).includes(text),
    );
  await add("an-erased-secret");
  await add("a-kept-value");
  await db.$executeRaw`CHECKPOINT`;
  await embedded.erase(() => db.rateLimit.delete({ where: { key: "an-erased-secret" } }));
  expect(filesWith("an-erased-secret").length).toBeGreaterThan(1);
  await embedded.scrub();
  expect(filesWith("an-erased-secret")).toEqual([]);
  expect(await has("a-kept-value")).toBe(true);
});

test("when its log cannot be written, it says why, and recovers once it can", async () => {
  await add("before");
  await db.$executeRaw`SELECT pg_switch_wal()`;
  const logs = path.join(folder, "postgres/pg_wal");
  renameSync(logs, `${logs}.away`);
  await expect(add("during")).rejects.toThrow("The embedded database stopped");
  await expect(check()).rejects.toThrow("pg_wal");
  renameSync(`${logs}.away`, logs);
  await expect.poll(() => check().then(() => "well", String), { timeout: 60_000 }).toBe("well");
  expect([await has("before"), await has("during")]).toEqual([true, false]);
  expect(errors[0]).toContain("pg_wal");
});
