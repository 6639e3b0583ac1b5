import path from "node:path";
import { unzipSync } from "fflate";
import { writeTaskFolder } from "@/lib/definitions/tasks/server/read-task-folder";
import { saveVersion } from "./support/console";
import { expect, expectAccessible, test } from "./support/test";

const FOLDER = {
  "README.md": "# Averages\n\nFinish `mean`.\n",
  ".env": "KEY=secret\n",
  "stats.py": "def mean(values):\n    pass\n",
  "solution/stats.py": "def mean(values):\n    return sum(values) / len(values)\n",
  "tests/test_stats.py": "from stats import mean\n\n\ndef test_mean():\n    assert mean([1, 5]) == 3\n",
};
/** More than localStorage can hold. */
const DATA = Buffer.alloc(4_500_000, 0xff);

test("a project folder is added, edited, checked and saved", async ({ researcher: page, app }) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const unsaved = page.getByRole("region", { name: "Unsaved changes", includeHidden: true });
  const id = await app.addStudy("demo");
  const folder = path.join(app.folder, id, "averages");
  await writeTaskFolder(folder, FOLDER);

  await page.goto(`/admin/studies/${id}/tasks`);
  await page.getByLabel("Add folders").setInputFiles(folder);
  await expect(page.getByRole("dialog")).toContainText("averages: ignored .env.", { timeout: 120_000 });
  await button("Add 1 task").click();
  await button("Averages").click();

  await button("New file in Hidden tests").click();
  await page.keyboard.type("test_more.py");
  await button("Add file").click();
  await page.getByRole("textbox", { name: "tests/test_more.py" }).focus();
  await page.keyboard.type("import stats\ndef test_one(): assert stats.mean([7]) == 7");
  await button("Rename file").click();
  await page.keyboard.type("test_single.py");
  await button("Rename").click();
  await button("starter/tests/test_stats.py").click();
  await expect(page.getByText("Read-only for participants")).toBeVisible();
  await button("Delete file").click();
  await expect(unsaved).toContainText("1 problem");
  await button("Undo").click();

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button("Upload to Starter").click(),
  ]);
  await chooser.setFiles({ name: "data.bin", mimeType: "application/octet-stream", buffer: DATA });
  await page.waitForFunction(() => localStorage.getItem("interject-drafts")?.startsWith("indexedDB:"));
  await page.reload();
  await expect(button("starter/data.bin")).toContainText("4.5 MB");

  await button("Run tests").click();
  const results = page.getByRole("table", { name: "Test results" });
  await expect(results).toContainText("Solution: 2 of 2", { timeout: 120_000 });
  await expect(results).toContainText("test_single.py::test_one");
  await expectAccessible(page);

  await saveVersion(page, 2);
  const archive = await app.admin.send(`/api/admin/studies/${id}/versions/2/zip`);
  const files = unzipSync(new Uint8Array(await archive.arrayBuffer()));
  expect(DATA.equals(files["tasks/averages/starter/data.bin"])).toBe(true);
  expect(Object.keys(files)).toContain("tasks/averages/starter/tests/test_stats.py");
});
