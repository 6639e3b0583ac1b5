import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import puppeteer, { type Browser } from "puppeteer-core";
import { type App, startApp } from "../support/app";
import { exportGraded } from "../support/data";

let app: App;
let firefox: Browser;

test.beforeAll(async () => {
  app = await startApp();
  // Playwright drives only its own build of Firefox. Puppeteer drives an ordinary one, over WebDriver BiDi.
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX_PATH ?? "/usr/bin/firefox-esr",
    defaultViewport: { width: 1280, height: 720 },
    // Everything but loopback goes to a port where nothing listens, so Firefox's own services reach nobody.
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.socks": "127.0.0.1",
      "network.proxy.socks_port": 9,
      "network.proxy.socks5_remote_dns": true,
      "network.proxy.failover_direct": false,
    },
  });
});
test.afterEach(async () => {
  const page = (await firefox.pages()).at(-1);
  await page?.screenshot({ path: test.info().outputPath("last.png") as `${string}.png` });
});
test.afterAll(() => Promise.all([firefox?.close(), app?.stop()]));

test("a participant types, runs, stops, reloads, chats and submits in Firefox", async () => {
  const study = await app.addStudy("need-help", {
    screening: [],
    conditions: { only: { assistant: { chat: { seesCode: true } } } },
    arms: { only: { conditions: ["only"] } },
    periods: [{ minutes: 20, tasksPerType: 2 }],
    tasks: { types: { numpy: ["sales", "weather"] }, order: "fixed" },
  });
  const page = await firefox.newPage();
  page.setDefaultTimeout(60_000);
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const press = (name: string) => page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();
  const textOf = (selector: string) => () =>
    page.evaluate((within) => document.querySelector(within)?.textContent ?? "", selector);
  const [status, output] = [textOf("[aria-label=Output] [role=status]"), textOf("[aria-label=Output] pre")];
  async function withControl(key: "a" | "End") {
    await page.locator(".monaco-editor").click();
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  }
  const retype = (code: string) => withControl("a").then(() => page.keyboard.type(code));

  await page.goto(`${app.url}/s/${study}`);
  await press("I agree to take part");
  await press("Start");

  // The first is interrupted. The second is stuck in C, so its worker is replaced.
  for (const [word, endless] of [
    ["loop", "any(False for _ in iter(int, 1))"],
    ["stuck", "sum(range(10**11))"],
  ]) {
    await retype(`print('${word}'); ${endless}`);
    await press("Run");
    await expect.poll(output).toContain(word);
    await press("Stop");
    await expect.poll(status).toBe("Stopped");
  }
  await retype("import numpy; print(numpy.linalg.det(numpy.eye(2) * 3).round())");
  await press("Run");
  await expect.poll(output).toBe("9.0\n");

  await page.reload();
  await withControl("End");
  await page.keyboard.type("; print('again')");
  await press("Run");
  await expect.poll(output).toBe("9.0\nagain\n");

  await page.type("textarea[aria-label=Message]", "How do I start?\n");
  await page.waitForSelector("::-p-xpath(//aside//button[normalize-space()='Clear'])");

  await withControl("a");
  await page.evaluate(
    (solution) => {
      const paste = new ClipboardEvent("paste", {
        clipboardData: new DataTransfer(),
        bubbles: true,
        cancelable: true,
      });
      paste.clipboardData?.setData("text/plain", solution);
      document.activeElement?.dispatchEvent(paste);
    },
    readFileSync("tasks/sales/solution.py", "utf8"),
  );
  await press("Submit");
  await press("Submit task");
  await page.waitForSelector("[role=dialog]", { hidden: true });

  const [attempt] = await (await exportGraded(app, study)).table("attempts");
  expect(attempt).toMatchObject({
    status: "submitted",
    tests_passed: "12",
    runs: "4",
    messages: "1",
    pastes: "1",
    log_intact: "true",
  });
  expect(errors).toEqual([]);
});
