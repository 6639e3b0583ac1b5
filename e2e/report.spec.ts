import { readFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/test";

const LABEL = '<img src="x"> & "Suggest"';

async function download(page: Page, link: string, folder: string) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: link }).click(),
  ]);
  const saved = path.join(folder, file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

test("the report on bots: in the console, as files, and from the command line", async ({
  app,
  researcher: page,
}) => {
  const study = await app.addStudy("need-help", {
    "conditions.suggest.label": LABEL,
    "periods.0.minutes": 3,
    "periods.1.minutes": 3,
  });
  const files = { svg: "", html: "", json: "" };

  await test.step("an empty study says what to do", async () => {
    await page.goto(`/admin/studies/${study}/report`);
    await expect(page.getByText("No live participants yet")).toBeVisible();
  });

  await test.step("bots fill it, marked as bots and apart from live data", async () => {
    await app.cli("simulate", study, "--participants", "3");
    await page.getByRole("button", { name: "Refresh" }).click();
    await expect(page.getByRole("button", { name: "Bots (3)" })).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByText("Not live data: it comes from bots")).toBeVisible();
    await expect(page.getByRole("table", { name: "Participant flow" })).toContainText(LABEL);
    await expect(page.locator(".report")).not.toContainText(/NaN|undefined/);
    await expectAccessible(page);

    files.svg = await download(page, "figure-3-productivity.svg", app.folder);
    files.html = await download(page, "Download HTML", app.folder);
    files.json = await download(page, "Download JSON", app.folder);

    await page.getByRole("button", { name: "Live (0)" }).click();
    await expect(page.getByText("No live participants yet")).toBeVisible();
    const live = await page.request.get(`/api/admin/studies/${study}/report`);
    expect([live.status(), await live.text()]).toEqual([404, expect.stringContaining("mode=bot")]);
  });

  await test.step("analyze gives the same JSON and page from an export", async () => {
    await app.cli("export", study, "--include", "bot", "--out", `${study}.zip`);
    const { stdout } = await app.cli("analyze", `${study}.zip`, "--json", "--html", "out/report.html");
    expect(JSON.parse(stdout)).toEqual(JSON.parse(await readFile(files.json, "utf8")));
    expect(await readFile(path.join(app.folder, "out/report.html"), "utf8")).toBe(
      await readFile(files.html, "utf8"),
    );
  });

  await test.step("the Plan tab simulates power, and drafts a preregistration with the result", async () => {
    await page.getByRole("link", { name: "Plan", exact: true }).click();
    await page.getByLabel("Standard deviation").fill("200");
    for (const field of await page.getByLabel(/^Effect of/).all()) await field.fill("40");
    await page.getByRole("button", { name: "Simulate" }).click();
    await expect(page.getByText('"Score" has a range of 100')).toBeVisible();
    await page.getByLabel("Standard deviation").fill("20");
    await page.getByRole("button", { name: "Simulate" }).click();
    const finding = page.getByText(`${LABEL} against Baseline: about`);
    await expect(page.getByRole("img", { name: "Power for Score" })).toBeVisible({ timeout: 120_000 });
    await expectAccessible(page);
    const [needed] = (await finding.innerText()).match(/about \d+ participants/);
    const draft = await readFile(await download(page, "Draft preregistration", app.folder), "utf8");
    expect(draft).toContain(needed);

    const options = "--effect 40 --sd 20 --participants 60 --simulations 100 --json".split(" ");
    const { stdout } = await app.cli("power", study, ...options);
    expect(JSON.parse(stdout).curves[0].points).toMatchObject([{ participants: 60, power: 1 }]);
  });

  await test.step("the SVG opens by itself", async () => {
    await page.goto(pathToFileURL(files.svg).href);
    await expect(page.locator("parsererror")).toHaveCount(0);
    await expect(page.locator("svg")).toContainText(LABEL);
    await expect(page.locator("svg")).toContainText("bot data");
  });

  await test.step("the HTML file loads nothing else, and is accessible in the dark", async () => {
    const requested: string[] = [];
    page.on("request", (request) => requested.push(request.url()));
    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(pathToFileURL(files.html).href);
    await expect(page.getByRole("img", { name: "Preference over the baseline" })).toBeVisible();
    expect(requested).toEqual([page.url()]);
    await expectAccessible(page);
  });
});
