import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTask } from "./parse-task";
import { shop, shopFiles } from "./project.fixture";
import { readTask } from "./read-task";
import { readTaskFolder, writeTaskFolder } from "./server/read-task-folder";
import { listed, useScratch } from "./sources/sources.fixture";
import { inFixedOrder, ONE_FILE_NAMES } from "./task";

const at = useScratch();
const filler = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`starter/${n}.txt`, ""]));
const ROOM = 200 - Object.keys(shopFiles()).length;

test("a project may have 200 files, and 200,000 characters in each", () => {
  expect(() => shop({}, filler(ROOM))).not.toThrow();
  expect(() => shop({}, filler(ROOM + 1))).toThrow("shop has more than 200 files");
  expect(() => shop({}, { "starter/big.py": "é".repeat(200_000) })).not.toThrow();
  expect(() => shop({}, { "starter/big.py": "#".repeat(200_001) })).toThrow(
    "shop/starter/big.py has more than 200000 characters",
  );
  expect(() => shop({}, { "starter/big.bin": { base64: "AAAA".repeat(6_700_000) } })).toThrow(
    "shop is larger than 20 MB",
  );
});

test.each([
  [1, 20_000_001, "shop is larger than 20 MB"],
  [ROOM + 1, 1, "shop has more than 200 files"],
])("a folder over a limit is refused before its files are read (%#)", async (count, size, message) => {
  const unread = Object.keys(filler(count)).map((path) => ({ path, size, read: () => expect.unreachable() }));
  await expect(readTask("shop", [...listed(shopFiles()), ...unread])).rejects.toThrow(message);
});

test.each([
  "starter/../../x.py",
  "/etc/x.png",
  "starter//x.py",
  "starter\\x.py",
  "C:/x.png",
  "starter/nul.py",
  "starter/__proto__",
])("the path %s is refused", (path) => expect(() => shop({}, { [path]: "" })).toThrow("is not a valid path"));

test.each([
  [{ entry: "../solution/shop/cart.py" }, {}, "entry: starter/ has no"],
  [{ readOnly: ["../tests"] }, {}, "readOnly: starter/ has no"],
  [{}, { "starter/Main.py": "" }, '"starter/Main.py" and "starter/main.py" cannot both exist'],
  [{}, { "starter/SHOP": "" }, "cannot both exist"],
  [{}, { "solution/data/prices.csv": "" }, "changes a file that participants cannot edit"],
  [
    {},
    { "wheels/fast-1.0-cp313-cp313-win_amd64.whl": { base64: "" } },
    "fast-1.0-cp313-cp313-win_amd64.whl cannot run here",
  ],
])("a project that could not work says why (%#)", (settings, changes, message) => {
  expect(() => shop(settings, changes)).toThrow(message);
});

test.each([
  ["a file", "outside/secret.txt"],
  ["a folder", "outside"],
])("a link to %s is refused", async (name, target) => {
  await writeTaskFolder(at("outside"), { "secret.txt": "secret" });
  await writeTaskFolder(at(name), shopFiles());
  symlinkSync(at(target), at(name, "starter/link"));
  await expect(readTaskFolder(at(name))).rejects.toThrow("link is a link or a special file");
});

test.each(["format: 2\n\ttitle: Shop\n", "format: 1\ntitle: Shop\n"])(
  "a mistake in task.yaml is reported there, and not as a missing starter.py (%#)",
  async (yaml) => {
    const { files } = await readTask("shop", listed(shopFiles({}, { "task.yaml": yaml })));
    expect(() => parseTask("shop", files)).toThrow(/^shop\/task.yaml:\d/);
  },
);

test("a project reads the same from Windows, and names the files that it ignores", async () => {
  const saved = Object.entries(shopFiles()).map(([path, text]) => [
    path,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ]);
  const folder = listed({ ...Object.fromEntries(saved), "plan.txt": "", "starter/__pycache__/main.pyc": "" });
  expect(await readTask("shop", folder)).toEqual({ files: shopFiles(), ignored: ["plan.txt"] });
});

// A version's hash is of this JSON. releases.test.ts compares the hashes themselves.
test("a task of format 1 is stored as its five files, in their released order", async () => {
  const files = await readTaskFolder("tasks/word-count");
  const read = await readTask("word-count", listed({ "plan.txt": "", ...files }).reverse());
  expect(read.ignored).toEqual(["plan.txt"]);
  expect(Object.keys(inFixedOrder(Object.fromEntries(Object.entries(read.files).reverse())))).toEqual(
    ONE_FILE_NAMES,
  );
  expect(parseTask("word-count", read.files).project).toBeUndefined();
});
