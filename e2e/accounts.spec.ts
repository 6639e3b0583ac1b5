import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { newAccount, submitAccount } from "./support/accounts";
import { ADMIN_TOKEN } from "./support/app";
import { expect, expectAccessible, test } from "./support/test";

test("an owner invites an analyst, who joins, makes a token and is removed", async ({
  app,
  page,
  browser,
}) => {
  const study = await app.addStudy("demo", { "periods.0.minutes": 2 });
  const bots = app.cli("simulate", study, "--participants", "1");
  const guest = await (await browser.newContext({ baseURL: app.url })).newPage();
  const account = newAccount();
  const exportWith = (token: string, ...flags: string[]) =>
    app.cli(
      "export",
      study,
      "--only",
      "bot",
      "--token",
      token,
      "--out",
      join(app.folder, randomUUID()),
      ...flags,
    );

  const link =
    await test.step("the server's link signs the owner in, and they make an invitation", async () => {
      await page.goto(`/admin/studies/${study}/team#token=${ADMIN_TOKEN}`);
      await page.getByRole("button", { name: "Invite someone" }).click();
      expect(page.url()).not.toContain(ADMIN_TOKEN);
      await page.getByLabel("Name").fill("<b>Second</b>");
      await page.getByLabel("Analyst").check();
      await page.getByRole("button", { name: "Make a link" }).click();
      const made = await page.getByRole("textbox", { name: "Invitation for <b>Second</b>" }).inputValue();
      await page.getByRole("button", { name: "Done" }).click();
      return made;
    });

  await test.step("the link survives a reload and works once", async () => {
    await guest.goto(link);
    await guest.reload();
    await expect(guest.getByLabel("Password")).toBeVisible();
    await expectAccessible(guest);
    await submitAccount(guest, account);
    await expect(guest.getByRole("navigation", { name: "Study" }).getByRole("link")).toHaveText([
      "Overview",
      "Plan",
      "Participants",
      "Data",
      "Report",
      "Versions",
    ]);
    await guest.goto(link);
    await expect(guest.getByText("This link does not work")).toBeVisible();
  });

  const token = await test.step("their own token exports the data, but no identities", async () => {
    await guest.goto("/admin/account");
    await guest.getByRole("button", { name: "New token" }).click();
    await guest.getByLabel("Name").fill("Laptop");
    await guest.keyboard.press("Enter");
    const made = await guest.getByRole("textbox", { name: "Your API token" }).inputValue();
    await guest.getByRole("button", { name: "Done" }).click();
    await bots;
    await exportWith(made);
    await expect(exportWith(made, "--recruitment-ids")).rejects.toThrow("As an analyst in this study");
    await page.getByRole("link", { name: "Log" }).click();
    await expect(page.getByRole("row", { name: "Exported the data" })).toContainText("<b>Second</b>");
    return made;
  });

  await test.step("removal signs them out of the page that they have open", async () => {
    await page.getByRole("link", { name: "Team" }).click();
    await page.getByRole("button", { name: "Remove <b>Second</b>" }).click();
    await page.getByRole("button", { name: "Remove", exact: true }).click();
    await expect(guest.getByRole("heading", { name: "Sign in to the console" })).toBeVisible();
    await expect(exportWith(token)).rejects.toThrow("not on its study's team");
    await submitAccount(guest, account);
    await guest.getByRole("link", { name: "Studies" }).click();
    await expect(guest.getByText("Ask a study's owner for an invitation.")).toBeVisible();
  });
  await guest.context().close();
});

test("two people who share a browser each keep their own unsaved changes", async ({
  app,
  researcher: page,
}) => {
  const study = await app.addStudy("demo", {});
  const design = `/admin/studies/${study}/design`;
  const title = page.getByRole("textbox", { name: "Title", exact: true });
  const unsaved = page.getByRole("region", { name: "Unsaved changes" });
  async function openTitle(url: string) {
    await page.goto(url);
    await page.getByRole("button", { name: "Title and texts" }).click();
  }
  async function signOut() {
    await page.getByRole("button", { name: "Sign out" }).click();
    await expect(page.getByRole("heading", { name: "Sign in to the console" })).toBeVisible();
  }

  await openTitle(design);
  const savedTitle = await title.inputValue();
  await title.fill("The owner's idea");
  await expect(unsaved).toBeVisible();
  await signOut();

  const { path } = await app.admin.json(`/api/admin/studies/${study}/team/invitations`, {
    body: { name: "Second", role: "researcher" },
  });
  await page.goto(path);
  await submitAccount(page);
  await expect(page.getByRole("navigation", { name: "Study" })).toBeVisible();
  await openTitle(design);
  await expect(title).toHaveValue(savedTitle);
  await title.fill("Another idea");
  await expect(unsaved).toBeVisible();
  await signOut();

  await page.goto("about:blank");
  await openTitle(`${design}#token=${ADMIN_TOKEN}`);
  await expect(title).toHaveValue("The owner's idea");
});
