import { LIMITS } from "@/lib/base/shared/limits";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { PLAIN_HOST } from "@/scripts/browser";
import { exportPilot } from "./support/data";
import { ParticipantPage } from "./support/participant";
import { expect, expectAccessible, test } from "./support/test";

const NO_ASSISTANT = { conditions: { alone: {} }, "arms.tour.conditions": ["alone"] };

test("over plain HTTP with no assistant, a participant edits, runs, stops, resets and submits", async ({
  page,
  participant,
  app,
}) => {
  const study = await app.addStudy("demo", NO_ASSISTANT);
  await participant.consent(`${app.url.replace("127.0.0.1", PLAIN_HOST)}/s/${study}`);
  await participant.start();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(participant.assistant()).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);
  const starter = await participant.code();
  const output = participant.region("Output");

  await test.step("numpy is there, and each run starts clean", async () => {
    await participant.setCode("import numpy as np\nkept = np.arange(4).sum()\nprint(kept)");
    expect(await participant.run()).toBe("6\n");
    await participant.setCode("print(kept)");
    expect(await participant.run()).toMatch(/^Traceback.*\n {2}File "main.py", line 1,[^"]*NameError/);
  });

  await test.step("input() prompts", async () => {
    await participant.setCode('print("Hello", input("Name? "))');
    await participant.button("Run").click();
    await page.getByLabel("Input for your program").fill("Ada");
    await page.keyboard.press("Enter");
    await expect(output.locator("pre")).toHaveText("Name? Ada\nHello Ada\n");
  });

  await test.step("endless printing is capped, Stop works, and so does the next run", async () => {
    await participant.setCode('while True:\n    print("again " * 20)');
    // The second half of a double click must not press Stop.
    await participant.button("Run").dblclick();
    await expect(output).toContainText("again");
    await participant.button("Stop").click();
    await expect(output.getByRole("status")).toHaveText("Stopped");
    expect((await output.innerText()).length).toBeLessThan(LIMITS.codeCharacters);
    await participant.setCode("print(2 + 2)");
    expect(await participant.run()).toBe("4\n");
  });

  await test.step("Submit says when its run was stopped, or was of other code", async () => {
    await participant.setCode("input()");
    for (const warning of ["did not finish running", "have not been run"]) {
      await participant.button("Submit").click();
      if (warning === "have not been run") await participant.setCode("print(2 + 2)");
      await participant.button("Stop").click();
      await expect(page.getByRole("dialog")).toContainText(warning);
      await participant.button("Go back").click();
    }
  });

  await test.step("one undo takes back a reset", async () => {
    await participant.button("Reset").click();
    await participant.button("Reset code").click();
    expect(await participant.code()).toBe(starter);
    await expect(participant.editor()).toBeFocused();
    await page.keyboard.press("ControlOrMeta+Z");
    expect(await participant.code()).toBe("print(2 + 2)");
  });

  await test.step("a paste past the limit is undone", async () => {
    await participant.paste("# too long\n".repeat(LIMITS.codeCharacters / 10));
    await page.getByRole("dialog", { name: "Your code is too long" }).getByLabel("Close").click();
    expect(await participant.code()).toBe("print(2 + 2)");
  });

  await test.step("emoji, Windows line ends and several cursors", async () => {
    await participant.setCode("a = '😀'\r\nb = '🐍'\r\n");
    await participant.editor().press("ControlOrMeta+Home");
    await page.keyboard.press("ControlOrMeta+Shift+L");
    await participant.type("z", { here: true });
    await participant.setCode(`${await participant.code()}x = 1\nx = x / 0\n`);
    await participant.editor().press("ArrowUp");
    await page.keyboard.press("ControlOrMeta+Shift+L");
    await participant.type("yy", { here: true });
    expect(await participant.code()).toBe("z = '😀'\nb = '🐍'\nyy = 1\nyy = yy / 0\n");
  });

  await test.step("the instructions reopen", async () => {
    await participant.button("Instructions").click();
    await expect(page.getByRole("dialog")).toContainText("hands the task in");
    await page.keyboard.press("Escape");
  });

  const code = await participant.code();
  await test.step("Submit shows the error and offers a way back", async () => {
    await participant.button("Submit").click();
    await expect(page.getByRole("dialog", { name: "Your code ended in an error" })).toContainText(
      "ZeroDivisionError",
    );
    await participant.button("Go back").click();
    await expectAccessible(page);
    await participant.submit();
    await expect(page.getByText("Task 2 of 2")).toBeVisible();
  });

  const { events } = await exportPilot(app, study);
  const attempt = events.find(({ type }) => type === "snapshot")?.attempt;
  const own = events.filter((event) => event.attempt === attempt && event.stream > 0);
  expect(rebuildCode(own)).toMatchObject({ code, intact: true });
  const origins = own.flatMap((event) => (event.type === "edits" ? [event.origin] : []));
  expect([...new Set(origins)]).toEqual(["paste", "reset", "undo", "typed"]);
  const runs = own.flatMap((event) => (event.type === "run_finished" ? [event.outcome] : []));
  expect(runs).toEqual(["ok", "error", "ok", "stopped", "ok", "stopped", "stopped", "error", "error"]);
  expect(own.filter(({ type }) => type === "submit_cancelled")).toHaveLength(3);
  expect(own.filter(({ type }) => type === "instructions_toggled")).toMatchObject([
    { open: true },
    { open: false },
  ]);
});

test("at 200% zoom everything fits, pasted spaces are mended, and output looks as in a terminal", async ({
  browser,
  app,
}) => {
  const size = { width: 640, height: 360 };
  const context = await browser.newContext({
    baseURL: app.url,
    viewport: size,
    screen: size,
    deviceScaleFactor: 2,
  });
  const page = await context.newPage();
  const participant = new ParticipantPage(page, app);
  await participant.begin(await app.addStudy("demo"));
  for (const name of ["Instructions", "Options", "Run", "Reset", "Skip", "Submit"])
    await expect(participant.button(name)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("timer")).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 1280, height: 720 });
  const lines = [String.raw`print(n, end="\r")`, String.raw`print("\033[32mdone\033[0m")`];
  await participant.setCode(`for n in range(3):\n\u00a0 \u00a0 ${lines[0]}\nif n:\n\t${lines[1]}\n`);
  expect(await participant.code()).toBe(`for n in range(3):\n    ${lines[0]}\nif n:\n    ${lines[1]}\n`);
  expect(await participant.run()).toBe("done\n");
  await expect(participant.region("Output").getByText("done")).toHaveClass("text-success");
  await participant.type("x\u00a0= 1");
  await expect(page.locator(".stray-space")).toHaveCount(1);
  await context.close();
});

test("the home page leads to the tour", async ({ page, participant }) => {
  await page.goto("/");
  await expectAccessible(page);
  await page.getByRole("link", { name: /five-minute tour/ }).click();
  await expect(participant.heading("Consent to take part")).toBeVisible();
  await page.goto("/s/no-such-study");
  await expect(participant.heading("Page not found")).toBeVisible();
});
