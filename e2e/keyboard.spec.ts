import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { exportGraded } from "./support/data";
import { MOCK } from "./support/model-replies";
import { expect, test } from "./support/test";

const MOST_PRESSES = 40;

/** Presses Tab until the target has the focus, and leaves the editor by the keys that the page names. */
async function reach(page: Page, target: Locator) {
  await expect(target).toBeEnabled({ timeout: 180_000 });
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    if (await page.evaluate(() => document.activeElement?.closest(".monaco-editor") != null)) {
      const hint = page.getByText("To leave the editor").filter({ visible: true }).last();
      await expect(hint).toBeInViewport();
      const keys = /press (\w+) and then (\w+)/.exec(await hint.innerText())?.slice(1) ?? [];
      for (const key of keys) await page.keyboard.press(key === "Esc" ? "Escape" : key);
    } else await page.keyboard.press("Tab");
  }
  throw new Error(`The keyboard does not reach ${target}`);
}

test("a whole study can be done by keyboard, using only what the screen says", async ({
  page,
  participant,
  app,
  model,
}) => {
  const study = await app.addStudy("demo", {
    screening: [{ id: "adult", type: "single", text: "Are you an adult?", options: ["Yes", "No"] }],
    "conditions.suggest-preview.assistant.suggestions.idleSeconds": 600,
    survey: [
      { id: "effort", type: "scale", text: "Your effort", min: 0, max: 20 },
      { id: "years", type: "number", text: "Years of Python", required: false },
    ],
  });
  const { keyboard } = page;
  async function press(target: string | RegExp | Locator, key = "Enter") {
    const control =
      typeof target === "string" || target instanceof RegExp
        ? page.getByRole("button", { name: target, exact: true }).first()
        : target;
    await reach(page, control);
    await keyboard.press(key);
  }

  await page.goto(`/s/${study}`);
  await press("I agree to take part");
  await press(page.getByLabel("Yes"), "Space");
  await press("Continue");
  await press("Start");
  await expect(participant.editor()).toBeFocused();

  await test.step("Tab indents, Ctrl+S saves, and a program is run and given input", async () => {
    await keyboard.press("ControlOrMeta+A");
    await keyboard.type("if True: \\");
    await keyboard.press("Enter");
    await keyboard.press("Tab");
    await keyboard.type("print(input() * 2)");
    expect(await participant.code()).toBe("if True: \\\n    print(input() * 2)");
    await keyboard.press("ControlOrMeta+S");
    await expect(page.getByText("Saved. Your code")).toBeVisible();
    await expect(page.getByText("To leave the editor")).toBeVisible();
    await press("Run");
    await expect(page.getByLabel("Input for your program")).toBeFocused();
    await keyboard.type("ab\n");
    await expect(participant.region("Output")).toContainText("abab");
  });

  await test.step("Ctrl+Z takes back a reset", async () => {
    await press("Reset");
    await expect(page.getByRole("dialog")).toContainText("press Ctrl+Z");
    await press("Reset code");
    await expect(participant.editor()).toBeFocused();
    expect(await participant.code()).toContain("def averages");
    await keyboard.press("ControlOrMeta+Z");
    expect(await participant.code()).toContain("print(input() * 2)");
  });

  await test.step("the assistant is asked, and a suggestion is previewed and accepted", async () => {
    await reach(page, participant.assistant().getByLabel("Message", { exact: true }));
    await keyboard.type("How do I square numbers?\n");
    await expect(participant.assistant().getByText(MOCK.chatCode)).toBeVisible();
    await press("Suggest");
    await press(/Mock idea/);
    await press("Preview");
    await press("Accept changes");
    await expect(participant.button("Accept changes")).toBeHidden();
    expect(model.requests.map(({ purpose }) => purpose)).toContain("preview");
  });

  await test.step("one task is submitted, and time runs out in the next", async () => {
    await press(participant.editor(), "ControlOrMeta+A");
    await participant.paste(readFileSync("tasks/grade-book/solution.py", "utf8"));
    await press("Submit");
    await press("Submit task");
    await expect(page.getByText("Task 2 of 2")).toBeVisible();
    await participant.advanceClock(5 * 60_000);
    await expect(page.getByText("Time was up, so your code was submitted automatically")).toBeVisible();
  });

  await test.step("a range is not taken for a number", async () => {
    await press(participant.question("Your effort").getByRole("radio").first(), "Space");
    for (let point = 0; point < 12; point++) await keyboard.press("ArrowRight");
    const years = page.getByRole("textbox", { name: "Years of Python" });
    await reach(page, years);
    await keyboard.type("2-3\n");
    await expect(participant.question("Years of Python").getByRole("alert")).toContainText("Enter a number");
    await expect(years).toHaveValue("2-3");
    await keyboard.press("ControlOrMeta+A");
    await keyboard.type("2.5\n");
  });

  await expect(page.getByLabel("Completion code")).toHaveText(/^C[0-9A-F]{8}$/);
  await expect(page.getByText("Time was up")).toBeHidden();
  const { table } = await exportGraded(app, study);
  expect((await table("answers")).map(({ answer }) => answer).sort()).toEqual(["12", "2.5", "Yes"]);
  expect(await table("attempts")).toMatchObject([
    { status: "submitted", tests_passed: "4", log_intact: "true" },
    { status: "timed_out" },
  ]);
});
