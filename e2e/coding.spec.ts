import type { Page } from "@playwright/test";
import { submitAccount } from "./support/accounts";
import { joinHeadless } from "./support/headless";
import { expect, expectAccessible, test } from "./support/test";

const CODING = {
  variables: {
    security: {
      label: "Security",
      unit: "solution",
      codes: { secure: { key: "s" }, insecure: { key: "i" } },
    },
    state: { label: "State", unit: "stretch", coders: 1, codes: { reading: { key: "r" } } },
  },
};

test("two coders work by keyboard and differ, the owner settles, and the report has the result", async ({
  app,
  researcher: owner,
  browser,
}) => {
  const study = await app.addStudy("demo", {
    conditions: { baseline: {}, helped: { assistant: {} } },
    arms: { alone: { conditions: ["baseline"] }, assisted: { conditions: ["helped"] } },
    periods: [{ minutes: 5, tasksPerType: 1 }],
    "analysis.primary": ["code:security:insecure"],
    "analysis.exclude": ["withdrew"],
    coding: CODING,
  });
  const solutions = { alone: ["x = int(text)", "x = eval(doubtful)"], assisted: ["eval(a)", "eval(b)"] };
  for (let count = 0; count < 4; count++) {
    const page = await joinHeadless(app.transport, study);
    const { arm } = await app.admin.json(`/api/admin/participants/${page.view.participant}`);
    page.replace(solutions[arm].pop());
    await page.flush();
    await page.handIn();
  }

  async function invitedCoder(name: string) {
    const { path } = await app.admin.json(`/api/admin/studies/${study}/team/invitations`, {
      body: { name, role: "coder" },
    });
    const page = await (await browser.newContext({ baseURL: app.url })).newPage();
    await page.goto(path);
    await submitAccount(page);
    await expect(page.getByRole("navigation", { name: "Study" }).getByRole("link")).toHaveText(["Coding"]);
    return page;
  }
  async function codeSolutions(page: Page, insecure: RegExp) {
    await page.getByRole("button", { name: "Code Security" }).press("Enter");
    const solution = page.getByRole("region", { name: "Final code" });
    for (let count = 0, code = "no code yet"; count < 4; count++) {
      await expect(solution).not.toHaveText(code);
      code = await solution.innerText();
      await page.keyboard.press(insecure.test(code) ? "i" : "s");
      await page.keyboard.press("Enter");
      await page.keyboard.press("Enter");
    }
    await expect(page.getByText("Nothing left for you · 4 finished")).toBeVisible();
  }
  const [first, second] = await Promise.all([invitedCoder("First"), invitedCoder("Second")]);

  await test.step("each codes every solution, and a double press finishes only one", () =>
    Promise.all([codeSolutions(first, /eval/), codeSolutions(second, /eval\([ab]\)/)]));

  await test.step("a stretch in the replay survives a reload", async () => {
    await first.getByRole("button", { name: "Code State" }).press("Enter");
    await expect(first.getByText("Press Space to play")).toBeVisible();
    const saved = first.waitForResponse((response) => response.request().method() === "PUT");
    await first.keyboard.press("r");
    await saved;
    await first.reload();
    await expect(first.getByRole("list", { name: "Codes given" })).toContainText("reading");
    await expectAccessible(first);
  });

  await test.step("a change that cannot be saved yet survives going to the queue and back", async () => {
    await first.route("**/coding/items/*", (route) =>
      route.request().method() === "PUT" ? route.abort() : route.continue(),
    );
    await first.getByLabel("Note").fill("Typed while offline");
    await first.getByRole("link", { name: "Queue" }).click();
    await first.getByRole("button", { name: "Code State" }).click();
    await expect(first.getByText("the item will open once they are")).toBeVisible();
    const warns = () => first.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    expect(await warns()).toBe(true);
    await first.unrouteAll();
    await expect(first.getByLabel("Note")).toHaveValue("Typed while offline");
    expect(await warns()).toBe(false);
  });

  // They agree on 3 of 4, and chance is (3·2 + 1·2) / 16, so κ is 0.5. α is 1 − 7·2 / (2·5·3).
  const outcome = owner.getByRole("table", { name: "Security, by code and condition" });
  await test.step("the disputed solution is missing from the report until the owner settles it", async () => {
    await owner.goto(`/admin/studies/${study}/report`);
    await expect(outcome.getByRole("row", { name: "insecure" })).toHaveText(/^insecure0\.0.*100\.0/);
    await expect(outcome).toContainText("1 of 2");
    await owner.getByRole("link", { name: "Coding", exact: true }).click();
    await expect(owner.getByRole("table", { name: "Agreement", exact: true })).toContainText("75.0%0.50");
    await expect(owner.getByRole("table", { name: "Progress" })).toContainText("0.53");
    await expect(owner.getByText("The report also applies the study's exclusion rules")).toBeVisible();
    await owner.getByRole("button", { name: "Settle Security" }).click();
    await expect(owner.getByRole("region", { name: "Final code" })).toContainText("doubtful");
    await owner.keyboard.press("i");
    await owner.keyboard.press("Enter");
    await expect(owner.getByText("Settlements of Security")).toBeVisible();

    await owner.getByRole("link", { name: "Report", exact: true }).click();
    await expect(outcome.getByRole("row", { name: "insecure" })).toHaveText(/^insecure50\.0.*100\.0/);
    await expect(owner.locator(".report")).toContainText("50.0 percentage points");
  });
  await Promise.all([first, second].map((page) => page.context().close()));
});
