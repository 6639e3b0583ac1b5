import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { emptyPglite } from "@/lib/base/db/database.fixture";
import { migrate } from "@/lib/base/db/migrate";
import { type TestServices, testServices } from "@/lib/base/services/services.fixture";
import { eventSchema } from "@/lib/definitions/events/event";
import { loadVersion } from "@/lib/definitions/study/server/load-version";
import { buildReport } from "@/lib/research/analysis/measures/report";
import { readExport } from "@/lib/research/analysis/server/read-export";
import { TABLES } from "@/lib/research/backup/format";
import { serverOf } from "@/lib/research/backup/server/backup.fixture";
import { uploadBackup } from "@/lib/research/backup/server/transfer";
import { saveVersion } from "@/lib/research/console/versions/server/save-version";
import { download, researcherOf, unzip } from "@/lib/research/export/server/export.fixture";
import type { Recording } from "@/lib/research/replay/recording";
import { buildReplay } from "@/lib/research/replay/replay";

const FOLDER = "lib/startup/releases/fixtures/43fd64a";
const STUDIES = [
  ["every-event", "pilot"],
  ["short-need-help", "bot"],
];
const frozen = (name: string) => readFileSync(path.join(FOLDER, name));
const frozenJson = (name: string) => JSON.parse(frozen(name).toString());
const backupLines = gunzipSync(frozen("backup.jsonl.gz")).toString().trimEnd().split("\n");
const storedRows = (table: string) =>
  backupLines.filter((line) => line.startsWith(`["${table}"`)).map((line) => JSON.parse(line)[1]);

/** For toMatchObject: numbers may differ by rounding, and the wording of sentences is free to change. */
function figuresOf(value) {
  if (typeof value === "number") return expect.closeTo(value, 9);
  if (typeof value === "string") return /^[A-Z].* .*\.$/.test(value) ? expect.any(String) : value;
  if (Array.isArray(value)) return value.map(figuresOf);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, figuresOf(inner)]));
}

let services: TestServices;
beforeAll(async () => {
  services = await testServices();
  await uploadBackup(serverOf(services), path.join(FOLDER, "backup.jsonl.gz"));
});
afterAll(() => services.close());

test("its database migrates with every value in place", async () => {
  const released = mkdtempSync(path.join(tmpdir(), "migrations-"));
  cpSync("prisma/migrations/0001_init", path.join(released, "0001_init"), { recursive: true });
  const database = await emptyPglite();
  await migrate(database, released).finally(() => rmSync(released, { recursive: true }));
  const read = async (table: string) =>
    (await database.query(`SELECT * FROM "${table}" ORDER BY 1, 2, 3`)).rows;
  const before = [];
  for (const table of TABLES.filter((name) => storedRows(name).length > 0)) {
    const insert = `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1::text::json)`;
    await database.query(insert, [JSON.stringify(storedRows(table))]);
    before.push([table, await read(table)]);
  }
  await migrate(database);
  expect(before).toHaveLength(12);
  for (const [table, rows] of before) expect(await read(table)).toMatchObject(rows);
  await database.close();
});

test("its personal link survives the restore, and gains columns from a later list", async () => {
  const [{ token, label }] = storedRows("Invitation");
  const researcher = researcherOf(services);
  const list = "/api/admin/studies/every-event/invitations";
  const links = async () => (await researcher.send(`${list}/links`)).text();
  const row = `${label},http://localhost/s/every-event?invite=${token},unused`;
  expect(await links()).toBe(`label,link,status\n${row}\n`);
  await researcher.send(list, { body: { text: `id,group\n${label},A` } });
  expect(await links()).toBe(`label,link,status,id,group\n${row},${label},A\n`);
});

test("each of its 54 event types still reads, with nothing dropped", () => {
  const events = storedRows("Event").map(({ type, dataJson }) => ({ type, ...JSON.parse(dataJson) }));
  expect(new Set(events.map(({ type }) => type)).size).toBe(54);
  expect(events.map((event) => eventSchema.parse(event))).toMatchObject(events);
});

test("its saved versions keep every setting", async () => {
  for (const { studyId, number, definitionJson } of storedRows("Version"))
    expect((await loadVersion(services, studyId, number)).study).toMatchObject(JSON.parse(definitionJson));
});

test("its bundled study and task files can be saved again, and give the same version hashes", async () => {
  const fresh = await testServices({ grader: services.grader });
  const hashes = {};
  for (const id of Object.keys(frozenJson("version-hashes.json"))) {
    const { yaml, taskFiles } = await loadVersion(services, id);
    await saveVersion(fresh, { yaml, tasks: taskFiles });
    hashes[id] = (await loadVersion(fresh, id)).hash;
  }
  await fresh.close();
  expect(hashes).toEqual(frozenJson("version-hashes.json"));
});

describe.each(STUDIES)("its study %s", (study, mode) => {
  const then = unzip(frozen(`${study}.zip`));
  const report = () => figuresOf(frozenJson(`${study}.report.json`));
  beforeAll(() => void serverOf(services));

  test("exports the same files, columns and values from the backup", async () => {
    const now = await download(services, study, `modes=${mode}&recruitment=true`);
    expect(now.events()).toMatchObject(then.events());
    for (const [name, text] of Object.entries(then.files)) {
      expect(Object.keys(now.files)).toContain(name);
      const header = (csv: string) => csv.split("\n", 1)[0].split(",");
      if (name.endsWith(".csv")) {
        expect(header(now.files[name]).slice(0, header(text).length), name).toEqual(header(text));
        expect(now.table(name.slice(0, -4)), name).toMatchObject(then.table(name.slice(0, -4)));
      } else if (name.endsWith("study.json"))
        expect(JSON.parse(now.files[name])).toMatchObject(JSON.parse(text));
      else if (/\/|\.yaml$/.test(name)) expect(now.files[name], name).toBe(text);
    }
  });

  test("gives the same report from its export", async () => {
    const now = buildReport(await readExport(path.join(FOLDER, `${study}.zip`)));
    expect(JSON.parse(JSON.stringify(now))).toMatchObject(report());
  });

  test("replays each attempt to the code that was exported", async () => {
    const opened = then.table("attempts").filter(({ status }) => status !== "not_reached");
    expect(opened.length).toBeGreaterThan(5);
    for (const { attempt_id } of opened) {
      const replay = buildReplay(
        await researcherOf(services).json<Recording>(`/api/admin/attempts/${attempt_id}`),
      );
      expect([replay.intact, replay.frameAt(replay.duration).code.toWellFormed()]).toEqual([
        true,
        then.files[`code/${attempt_id}.py`],
      ]);
    }
  });
});

test("its ProgSnap2 rows are all still there, in their order", async () => {
  const rowsOf = ({ table }: ReturnType<typeof unzip>) => {
    const code = new Map(table("CodeStates").map((state) => [state.CodeStateID, state.Code]));
    return table("MainTable").map(({ EventID, Order, CodeStateID, ParentEventID, ...row }) => ({
      ...row,
      code: code.get(CodeStateID),
    }));
  };
  // That release left out the compiles that succeeded.
  const wasListed = (row) => row.EventType !== "Compile" || row.CompileResult !== "Success";
  const now = await download(services, "every-event", "modes=pilot&format=progsnap2");
  expect(rowsOf(now).filter(wasListed)).toMatchObject(rowsOf(unzip(frozen("every-event.progsnap2.zip"))));
});
