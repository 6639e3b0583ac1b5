import { append, button, file, saveVersion, tab } from "./support/console";
import { ParticipantPage } from "./support/participant";
import { expect, expectAccessible, test } from "./support/test";

const IMPORT = [
  "Name;Task description;Function signature;Unit test;Solution",
  'square;Square a number.;def square(x):;"assert square(2) == 4\nassert square(3) == 9";"def square(x):\n    return x * x"',
  'halve;Halve a number.;def halve(x):;assert halve(2) == 1;"def halve(x):\n    return x / 0"',
].join("\r\n");

test("a task is imported, previewed, corrected and regraded", async ({ researcher: page, app, context }) => {
  const id = await app.addStudy("demo");
  await page.goto(`/admin/studies/${id}/tasks`);
  await page.getByLabel("Import CSV or JSON").setInputFiles(file("tasks.csv", IMPORT));
  await expect(page.getByRole("dialog")).toContainText(/halve: .*ZeroDivisionError/, { timeout: 120_000 });
  await button(page, "Add 1 task").click();
  await expect(page.getByText("Nobody would be given square.")).toBeVisible();
  await page.getByLabel("Type of word-count").selectOption("Not in use");
  await expect(page.getByText("Nobody would be given")).toBeHidden();
  await expectAccessible(page);
  await saveVersion(page, 2);

  await tab(page, "Try it").click();
  await page.getByRole("combobox", { name: "Task" }).selectOption("square");
  await expectAccessible(page);
  const opened = context.waitForEvent("page");
  await button(page, "Open preview").click();
  const preview = new ParticipantPage(await opened, app);
  await preview.start();
  await expect(preview.region("Task")).toContainText("Square a number.");
  await expect(preview.page.getByLabel("Timing")).toBeVisible();
  await preview.setCode("square = lambda x: abs(x) * x\n");
  await preview.submit();
  await preview.page.close();

  await tab(page, "Tasks").click();
  await button(page, "square").click();
  await button(page, "Tests").click();
  await append(page, "tests.py", "\ndef test_negative(): assert square(-2) == -4");
  await button(page, "Run tests").click();
  await expect(
    page.getByRole("main").getByRole("alert").filter({ hasText: "solution.py fails test_negative" }),
  ).toBeVisible({ timeout: 120_000 });
  await append(page, "tests.py", " + 8");
  await button(page, "Run tests").click();
  await expect(page.getByRole("table", { name: "Test results" })).toContainText("Solution: 3 of 3");
  await saveVersion(page, 3);
  await expect(page.getByText("Earlier tests scored 1 attempt.")).toBeVisible();
  await button(page, "Regrade").click();
  await button(page, "Regrade 1 attempt").click();
  await expect(page.getByRole("row", { name: /Preview/ })).toContainText(
    "2 of 2 (version 2)2 of 3 (version 3)",
  );
  await expectAccessible(page);
});
