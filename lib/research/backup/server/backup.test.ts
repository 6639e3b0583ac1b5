import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { routeFetch } from "@/lib/base/services/routes.fixture";
import { type TestServices, testServices } from "@/lib/base/services/services.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import { headersOf } from "@/lib/definitions/study/server/study.fixture";
import { download, startWork } from "@/lib/research/export/server/export.fixture";
import { simulate } from "@/lib/research/simulate/simulate";
import { loadBundledStudies } from "@/lib/startup/server/load-bundled-studies";
import { BACKUP_FORMAT, TABLES, TABLES_LEFT_OUT } from "../format";
import { contentsOf, fillEveryTable, serverOf } from "./backup.fixture";
import { readSnapshot } from "./read-snapshot";
import { downloadBackup, uploadBackup } from "./transfer";

const KEPT = "lib/research/backup/fixtures";
const folder = mkdtempSync(path.join(tmpdir(), "backup-test-"));
const file = path.join(folder, "made.jsonl.gz");

let source: TestServices;
/** A Postgres server where TEST_DATABASE_URL names one. */
let target: TestServices;
let original: Record<string, string[]>;

beforeAll(async () => {
  source = await testServices({ embedded: true });
  await fillEveryTable(source);
  original = await contentsOf(source, TABLES);
  await downloadBackup(serverOf(source), file);
  if (process.env.KEEP_BACKUP_AS) copyFileSync(file, path.join(KEPT, process.env.KEEP_BACKUP_AS));
  // The same seed would give a newcomer the pseudonym of a restored participant.
  target = await testServices({ grader: source.grader, randomBytes: undefined });
  await loadBundledStudies(target);
});
afterAll(async () => {
  await Promise.all([source.close(), target.close()]);
  rmSync(folder, { recursive: true });
});

function saved(bytes: Uint8Array | string) {
  const other = path.join(folder, "other");
  writeFileSync(other, bytes);
  return other;
}
const edited = (change: (lines: string[]) => string[]) =>
  gzipSync(`${change(gunzipSync(readFileSync(file)).toString().trimEnd().split("\n")).join("\n")}\n`);
const replaced = (old: string | RegExp, fresh: string) =>
  edited((lines) => lines.map((line) => line.replace(old, fresh)));

test("every table is backed up or left out on purpose, and this test's study has rows in each", async () => {
  const tables = await source.db.$queryRaw<{ name: string }[]>`
    SELECT table_name::text AS name FROM information_schema.tables WHERE table_schema = current_schema()`;
  expect(tables.map(({ name }) => name).sort()).toEqual([...TABLES, ...TABLES_LEFT_OUT].sort());
  expect(TABLES.filter((table) => original[table].length === 0)).toEqual([]);
});

test("a new install takes a backup of the embedded database, row for row, and the study goes on", async () => {
  const { rows } = await uploadBackup(serverOf(target), file);
  expect(rows).toMatchObject({ Participant: 2, Event: original.Event.length });
  expect(await contentsOf(target, TABLES)).toEqual(original);

  const pilot = await target.db.participant.findFirstOrThrow({ where: { mode: "pilot" } });
  expect(await createApiClient(routeFetch, headersOf(pilot)).json("/api/session")).toMatchObject({
    stage: { kind: "instructions" },
  });
  const { statuses } = await simulate(routeFetch, {
    study: "kept",
    token: target.adminToken,
    participants: 1,
  });
  expect([statuses.completed, await target.db.grade.count()]).toEqual([1, original.Grade.length + 1]);
});

test("a server with data is replaced only when that is asked for, and its own backup is the same again", async () => {
  await uploadBackup(serverOf(target), file, true);
  await expect(uploadBackup(serverOf(target), file)).rejects.toThrow(
    /already has data.*participants: 2.*--replace/,
  );
  const again = path.join(folder, "again.jsonl.gz");
  await downloadBackup(serverOf(target), again);
  await uploadBackup(serverOf(source), again, true);
  expect(await contentsOf(source, TABLES)).toEqual(original);
});

describe("a bad file is refused and nothing is lost, even with --replace", () => {
  beforeAll(() => uploadBackup(serverOf(target), file, true));
  const bytes = () => readFileSync(file);

  test.each<[string, () => Uint8Array | string, RegExp]>([
    ["empty", () => "", /not an Interject backup/],
    ["unpacked", () => gunzipSync(bytes()), /still compressed/],
    ["another gzip", () => gzipSync("id,name\n1,x\n"), /not an Interject backup/],
    ["cut in half", () => bytes().subarray(0, bytes().length / 2), /cut off or damaged/],
    ["short of its last byte", () => bytes().subarray(0, -1), /cut off or damaged/],
    [
      "with a wrong checksum",
      () => bytes().fill(0, bytes().length - 8, bytes().length - 4),
      /cut off or damaged/,
    ],
    ["with no footer", () => edited((lines) => lines.slice(0, -1)), /cut off or damaged/],
    ["short of a row", () => edited((lines) => lines.toSpliced(-2, 1)), /cut off or damaged/],
    ["two in one", () => Buffer.concat([bytes(), bytes()]), /cut off or damaged/],
    [
      "of a later format",
      () => replaced(/(?<="interjectBackup":)\d+/, `${BACKUP_FORMAT + 1}`),
      /newer Interject/,
    ],
    ["with an unknown table", () => replaced('["Label"', '["Sticker"'), /newer Interject/],
    ["with an unknown column", () => replaced('["Label",{', '["Label",{"x\\") --":1,'), /newer Interject/],
    [
      "with a row that belongs to nobody",
      () => replaced(/(?<=^\["Label".*"attemptId":")/, "x"),
      /Label rows could not be stored/,
    ],
  ])("%s", async (_name, make, cause) => {
    await expect(uploadBackup(serverOf(target), saved(make()), true)).rejects.toThrow(cause);
    expect(await contentsOf(target, TABLES)).toEqual(original);
  });
});

test("a backup from before a column was added gives it its default", async () => {
  await uploadBackup(serverOf(target), saved(replaced(/"revision":\d+,/, "")), true);
  expect(await target.db.participant.findMany()).toMatchObject([{ revision: 0 }, { revision: 0 }]);
});

test("on the embedded database, work goes on during a backup and is left out of it, and an erasure fails it", async () => {
  await uploadBackup(serverOf(source), file, true);
  const { page, deliver, participant } = await startWork(source, "kept", { pid: "busy" });
  await deliver();
  /** Grades are read after the instant, and events after them. */
  async function eventsSaved(meanwhile: () => Promise<unknown>) {
    let [events, interrupted] = [0, false];
    await readSnapshot(source, async (table, rows) => {
      if (table === "Event") events += rows.length;
      if (table !== "Grade" || rows.length === 0 || interrupted) return;
      interrupted = true;
      await meanwhile();
    });
    return events;
  }
  const before = await source.db.event.count();
  page.type("more");
  expect(await eventsSaved(deliver)).toBe(before);
  expect(await source.db.event.count()).toBeGreaterThan(before);
  const erase = () => source.db.participant.delete({ where: { id: participant.id } });
  await expect(eventsSaved(erase)).rejects.toThrow("Make the backup again");
});

test("a backup is private, and neither replaces a file unasked nor leaves half of one", async () => {
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const earlier = saved("earlier");
  await expect(downloadBackup(serverOf(source), earlier)).rejects.toThrow(/--force/);
  const cutShort = { token: "", transport: async () => new Response(readFileSync(file).subarray(0, 900)) };
  await expect(downloadBackup(cutShort, earlier, true)).rejects.toThrow(/No backup was saved/);
  expect(readFileSync(earlier, "utf8")).toBe("earlier");
  expect(readdirSync(folder).filter((name) => name.endsWith(".partial"))).toEqual([]);
});

// Files here were made by earlier releases. Never remake one: make the code open it.
test.each(readdirSync(KEPT))("the kept backup %s opens, exports and resumes", async (name) => {
  const { rows } = await uploadBackup(serverOf(target), path.join(KEPT, name), true);
  const { table, events } = await download(target, "kept", "modes=bot,pilot");
  expect(
    table("participants")
      .map(({ mode, status }) => `${mode} ${status}`)
      .sort(),
  ).toEqual(["bot completed", "pilot active"]);
  expect(table("attempts").filter(({ mode }) => mode === "bot")).toMatchObject([
    { task: "grade-book", tests_total: "4" },
  ]);
  expect(table("answers")).toMatchObject([{ question: "remarks" }]);
  expect([events().length, table("model_calls").length]).toEqual([rows.Event, rows.ModelCall]);
  const pilot = await target.db.participant.findFirstOrThrow({ where: { mode: "pilot" } });
  expect(await createApiClient(routeFetch, headersOf(pilot)).json("/api/session")).toMatchObject({
    stage: { kind: "instructions" },
  });
});

test("there is a kept backup of the present format", () => {
  expect(existsSync(path.join(KEPT, `format-${BACKUP_FORMAT}.jsonl.gz`))).toBe(true);
});
