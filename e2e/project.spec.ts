import { readFile } from "node:fs/promises";
import path from "node:path";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { shopStudy } from "@/lib/definitions/study/server/study.fixture";
import { CART, shop, shopFiles, TAX } from "@/lib/definitions/tasks/project.fixture";
import { exportGraded } from "./support/data";
import type { ParticipantPage } from "./support/participant";
import { expect, expectAccessible, test } from "./support/test";

const CHART =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="30" height="20"/></svg>';
const MAIN = `from shop.cart import total\n\nopen("chart.svg", "w").write('${CHART}')\nprint(total([1, 2]) + 1)\n`;
const MINUTE = 60_000;

function controlsOf({ page }: ParticipantPage) {
  const files = page.getByRole("region", { name: "Files" });
  return {
    files,
    dialog: page.getByRole("dialog"),
    openTab: page.getByRole("navigation", { name: "Open files" }).locator("[aria-current=true]"),
    open: (file: string) => files.getByTitle(file, { exact: true }).click(),
    async name(button: string, file: string) {
      await files.getByRole("button", { name: button }).click();
      await page.getByLabel("File name").fill(file);
      await page.keyboard.press("Enter");
    },
  };
}

test("a project is edited, tested, reloaded and submitted until it passes, and the data rebuilds it", async ({
  participant,
  app,
  researcher: page,
}) => {
  const task = shopFiles(
    {},
    {
      "statement.md": "Make it add up.\n\n![The goal](goal.svg)\n",
      "goal.svg": CHART,
      "starter/main.py": MAIN,
    },
  );
  const study = await app.addPilot(
    await shopStudy({ "tasks.submit": { feedback: "names", untilPassed: true } }, { shop: task }),
  );
  const received: Promise<string>[] = [];
  page.on(
    "response",
    (response) => response.url().includes("/api/") && received.push(response.text().catch(() => "")),
  );
  await participant.begin(study);
  const { files, dialog, openTab, open, name } = controlsOf(participant);
  const output = participant.region("Output");
  await expect(page.getByRole("img", { name: "The goal" })).toHaveJSProperty("naturalWidth", 40);

  await test.step("a traceback and a failing test lead to their lines, and a written image can be seen", async () => {
    expect(await participant.run()).toContain("TypeError");
    await files.getByRole("button", { name: "chart.svg" }).click();
    await expect(page.getByRole("img", { name: "chart.svg" })).toHaveJSProperty("naturalWidth", 40);
    await output.getByRole("button", { name: 'File "main.py", line 4' }).click();
    await expect(openTab).toHaveText("main.py");
    await participant.button("Run tests").click();
    await expect(output.getByRole("status")).toHaveText("1 of 2 tests passed");
    await output.getByRole("button", { name: "tests/test_visible.py, line 5", exact: true }).click();
    await page.keyboard.press("End");
    await page.keyboard.type("  # here");
    expect((await participant.code()).split("\n")[4]).toBe("    assert total([1, 2]) == 3  # here");
    await expectAccessible(page);
  });

  await test.step("files are searched, added, renamed, deleted and restored, apart from read-only ones", async () => {
    await open("data/prices.csv");
    await page.keyboard.type("9");
    expect(await participant.code()).toBe("price\n4\n6\n");
    await expect(files.getByRole("button", { name: /^(Rename|Delete)/ })).toHaveCount(0);
    await name("New file", "Shop/Cart.py");
    await expect(dialog.getByRole("alert")).toHaveText("That name clashes with shop/cart.py.");
    await page.getByLabel("File name").fill("sums.py");
    await page.keyboard.press("Enter");
    await expect(participant.editor()).toBeFocused();
    await participant.paste(CART);
    await name("Rename sums.py", "shop/sums.py");
    await files.getByRole("searchbox").fill("RETURN none");
    await files.getByRole("button", { name: "2 return None" }).click();
    await participant.setCode("from shop.sums import total\n");
    await files.getByRole("searchbox").clear();
    await open("shop/tax.py");
    await files.getByRole("button", { name: "Delete shop/tax.py" }).click();
    await page.reload();
    await files.getByRole("button", { name: "Restore shop/tax.py" }).click();
    await participant.button("Run tests").click();
    await expect(output.getByRole("status")).toHaveText("2 of 2 tests passed", { timeout: 120_000 });
  });

  await participant.advanceClock(5 * MINUTE);
  await participant.button("Submit").dblclick();
  await expect(dialog.getByRole("heading")).toHaveText("3 of 4 tests passed", { timeout: 120_000 });
  await expect(dialog.getByRole("listitem")).toHaveText(["test_tax.py::TestTax::test_half"]);
  await expectAccessible(page);
  await participant.button("Keep working").click();
  await participant.setCode(TAX);
  await participant.advanceClock(5 * MINUTE);
  await participant.button("Submit").click();
  await expect(dialog.getByRole("heading")).toHaveText("All tests passed");
  await participant.advanceClock(5 * MINUTE);
  await page.reload();
  await participant.button("Continue").click();
  await expect(participant.region("Code")).toBeHidden();
  for (const secret of ["test_hidden_prices", "is wrong", "assertEqual"])
    expect((await Promise.all(received)).join()).not.toContain(secret);

  const { starter } = shop({}, { "starter/main.py": MAIN });
  const expected = {
    ...starter,
    "shop/cart.py": "from shop.sums import total\n",
    "shop/sums.py": CART,
    "shop/tax.py": TAX,
    "tests/test_visible.py": starter["tests/test_visible.py"].replace("== 3", "== 3  # here"),
  };
  const { events, table, folder } = await exportGraded(app, study);
  const [attempt] = await table("attempts");
  expect(rebuildCode(events)).toEqual({ code: expected, intact: true });
  expect(attempt).toMatchObject({
    tests_passed: "4",
    submissions: "2",
    test_runs: "2",
    log_intact: "true",
    chars_unknown: "0",
  });
  const [opened, passed] = ["attempt_opened", "submitted"].map(
    (type) => events.findLast((event) => event.type === type).time,
  );
  expect(Number(attempt.seconds_to_pass)).toBe((passed - opened) / 1000);
  expect(Number(attempt.seconds_to_pass)).toBeGreaterThan(600);
  expect(Number(attempt.seconds) - Number(attempt.seconds_to_pass)).toBeGreaterThan(300);

  await page.goto(`/admin/studies/${study}/replay/${attempt.attempt_id}?t=9999`);
  for (const [file, text] of Object.entries(expected)) {
    expect(await readFile(path.join(folder, attempt.code_file, file), "utf8")).toBe(text);
    await page.getByRole("combobox", { name: "File" }).selectOption(file);
    await expect.poll(() => participant.code().catch(() => null)).toBe(text);
  }
});

test("a preview changes several files, and the editor completes words and marks syntax errors", async ({
  participant,
  app,
  model,
  page,
}) => {
  const assistant = { chat: { seesCode: true }, preview: true };
  const editor = { wordCompletion: true, syntaxErrors: true };
  await participant.begin(await app.addPilot(await shopStudy({ "conditions.only": { assistant }, editor })));
  const { openTab, open } = controlsOf(participant);
  const block = (code: string) => `\`\`\`python\n${code}\`\`\`\n`;
  model.script({ purpose: "chat", text: block(CART) });
  model.script({
    purpose: "preview",
    text: `File: shop/cart.py\n${block(CART)}File: shop/rates.py\n${block("VAT = 1\n")}`,
  });
  await page.getByRole("textbox", { name: "Message" }).fill("Help");
  await page.keyboard.press("Enter");
  await participant.button("Preview").click();
  const preview = page.getByRole("region", { name: "Preview" });
  await preview.getByRole("textbox", { name: /^Proposed code/ }).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await preview.getByRole("button", { name: "shop/rates.py (new)" }).click();
  await preview.getByRole("button", { name: /^Accept/ }).click();
  await expect(openTab).toHaveText("rates.py");
  expect(await participant.code()).toBe("VAT = 1\n");
  await open("shop/cart.py");
  expect(await participant.code()).toBe(`${CART}# mine`);

  // One word, in two goes. Monaco closes a list that arrives after the next word has begun, and a late list can
  // have the half-typed word itself at the top.
  await participant.type("\npri");
  await expect(page.locator(".suggest-widget.visible")).toContainText("prices");
  await page.keyboard.type("c");
  await expect(page.locator(".suggest-widget.visible .monaco-list-row")).toHaveText(["prices"]);
  await page.keyboard.press("Tab");
  expect(await participant.code()).toBe(`${CART}# mine\nprices`);
  await page.keyboard.type(" +");
  await expect(page.locator(".squiggly-error")).toHaveCount(1, { timeout: 120_000 });
  await page.keyboard.type(" prices");
  await expect(page.locator(".squiggly-error")).toHaveCount(0);
});
