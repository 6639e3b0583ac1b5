import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openExport, UNFINISHED_MARKER } from "./open-export";
import { checkDestination, saveExport } from "./save-export";
import { zipPieces } from "./zip-pieces";

let folder = "";
beforeEach(async () => {
  vi.unstubAllEnvs();
  folder = await mkdtemp(join(tmpdir(), "interject-test-"));
  // The zip writer's own temporary files land here too, so each listing below checks that they are gone.
  vi.stubEnv("TMPDIR", folder);
});
afterEach(() => rm(folder, { recursive: true }));

const TIDY = { "events.jsonl": "{}\n", "code/a.py": "pass\n", "datapackage.json": "{}" };

function zipOf(files, failure?) {
  async function* pieces() {
    for (const [file, text] of Object.entries(files)) yield { file, text };
    if (failure) throw failure;
  }
  return zipPieces(pieces(), Object.keys(files)[0]);
}

async function* bytes(data) {
  yield data;
}

test.each(["out", "out.zip", "new/OUT.ZIP"])("saves %s, which opens again", async (name) => {
  await saveExport(zipOf(TIDY), join(folder, name));
  const saved = await openExport(join(folder, name));
  expect(saved.names.sort()).toEqual(Object.keys(TIDY).sort());
  expect(await saved.text("code/a.py", 100)).toBe("pass\n");
  saved.close();
  expect(await readdir(folder)).toEqual([name.split("/")[0]]);
});

test.each(["out", "out.zip"])("a broken export leaves nothing at %s", async (name) => {
  const out = join(folder, name);
  await expect(saveExport(zipOf(TIDY, new Error("connection lost")), out)).rejects.toThrow(
    "was interrupted (connection lost), so nothing was saved",
  );
  const whole = await buffer(zipOf(TIDY));
  await expect(saveExport(bytes(whole.subarray(0, -30)), out)).rejects.toThrow("cut short");
  await expect(saveExport(zipOf({ "index.html": "Sign in" }), out)).rejects.toThrow("did not send an export");
  expect(await readdir(folder)).toEqual([]);
});

test("a reader who leaves stops the export, and no participant's data stays on disk", async () => {
  let ended = false;
  async function* endless() {
    try {
      while (true)
        yield* [
          { file: "a.csv", text: "secret" },
          { file: "events.jsonl", text: crypto.randomUUID().repeat(500) },
        ];
    } finally {
      ended = true;
    }
  }
  let chunks = 0;
  for await (const _ of zipPieces(endless(), "events.jsonl")) if (++chunks === 2) break;
  expect([ended, await readdir(folder)]).toEqual([true, []]);
});

test("a broken export leaves an earlier one as it was", async () => {
  const out = join(folder, "out");
  await saveExport(zipOf(TIDY), out);
  await expect(saveExport(zipOf({ "events.jsonl": "new" }, new Error("lost")), out)).rejects.toThrow(
    "was interrupted",
  );
  expect(await readFile(join(out, "events.jsonl"), "utf8")).toBe("{}\n");
});

test("replacing an export drops its old code and recruitment ids, and keeps the analyst's files", async () => {
  const out = join(folder, "out");
  await saveExport(zipOf({ ...TIDY, "code/erased.py": "", "recruitment.csv": "" }), out);
  await writeFile(join(out, "figures.R"), "");
  await expect(checkDestination(out, { replace: false, format: "tidy" })).rejects.toThrow("add --force");
  await checkDestination(out, { replace: true, format: "tidy" });
  await saveExport(zipOf(TIDY), out);
  expect((await readdir(out, { recursive: true })).sort()).toEqual(
    ["code", "figures.R", ...Object.keys(TIDY)].sort(),
  );
});

test("only an export of the same format is ever replaced", async () => {
  await mkdir(join(folder, "thesis"));
  await checkDestination(join(folder, "thesis"), { replace: false, format: "tidy" });
  await writeFile(join(folder, "thesis/README.md"), "Mine");
  await writeFile(join(folder, "photos.zip"), await buffer(zipOf({ "a.jpg": "" })));
  await saveExport(zipOf(TIDY), join(folder, "tidy"));
  for (const name of ["thesis", "photos.zip", "tidy"]) {
    await expect(
      checkDestination(join(folder, name), { replace: true, format: "progsnap2" }),
    ).rejects.toThrow("already exists");
  }
});

test("a folder whose writing was cut off is refused by readers, and can be exported into again", async () => {
  await writeFile(join(folder, UNFINISHED_MARKER), "");
  await expect(openExport(folder)).rejects.toThrow("was not finished");
  await checkDestination(folder, { replace: true, format: "tidy" });
});

test("a place that cannot be written is named", async () => {
  await writeFile(join(folder, "file"), "");
  await expect(saveExport(zipOf(TIDY), join(folder, "file/out"))).rejects.toThrow(
    /^Cannot write .*file\/out/,
  );
});

test("an export that someone zipped again, under its folder's name, opens", async () => {
  const again = Object.fromEntries(Object.entries(TIDY).map(([name, text]) => [`data/${name}`, text]));
  await writeFile(join(folder, "data.zip"), await buffer(zipOf({ ...again, "__MACOSX/data/._x": "" })));
  const opened = await openExport(join(folder, "data.zip"));
  expect(opened.has("EVENTS.JSONL")).toBe(true);
  opened.close();
});
