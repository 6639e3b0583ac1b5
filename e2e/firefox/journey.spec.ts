import { readFileSync } from "node:fs";
import { exportGraded } from "../support/data";
import { expect, test } from "../support/test";

test("a participant types, runs, stops, reloads, chats and submits in Firefox", async ({
  participant,
  page,
  app,
}) => {
  const study = await app.addStudy("demo", { "tasks.types": { small: ["sales", "word-count"] } });
  await participant.begin(study);
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  const status = participant.region("Output").getByRole("status");
  const retype = async (code: string) => {
    await participant.editor().focus();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.type(code);
  };

  // The first is interrupted. The second is stuck in C, so its worker is replaced.
  for (const endless of ["while True: pass", "sum(range(10**11))"]) {
    await retype(endless);
    await participant.button("Run").click();
    await expect(status).toHaveText("Running");
    await participant.button("Stop").click();
    await expect(status).toHaveText("Stopped");
  }
  const code = "import numpy; print(numpy.linalg.det(numpy.eye(2) * 3).round())";
  await retype(code);
  expect(await participant.run()).toContain("9.0");

  await page.reload();
  await expect(participant.editor()).toBeFocused();
  expect(await participant.code()).toBe(code);
  await participant.type(" + [1]; print('again')");
  expect(await participant.run()).toContain("TypeError");

  await page.getByLabel("Message", { exact: true }).fill("What went wrong?");
  await page.keyboard.press("Enter");
  await expect(participant.button("End the reply")).toBeHidden();

  await retype("");
  await page.keyboard.press("Delete");
  await page.evaluate(
    async (solution) => {
      const styles = document.querySelector<HTMLLinkElement>("link[href*='/vendor/monaco-']");
      const monaco = await import(styles?.href.replace(".css", ".js") ?? "");
      monaco.editor.getEditors()[0].trigger("keyboard", "paste", { text: solution });
    },
    readFileSync("tasks/sales/solution.py", "utf8"),
  );
  await participant.submit();

  const [attempt] = await (await exportGraded(app, study)).table("attempts");
  expect(attempt).toMatchObject({
    task: "sales",
    status: "submitted",
    tests_passed: "12",
    runs: "4",
    messages: "1",
    log_intact: "true",
  });
});
