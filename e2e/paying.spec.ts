import { readFile } from "node:fs/promises";
import { button } from "./support/console";
import { ParticipantPage } from "./support/participant";
import { prolificId } from "./support/prolific-signer";
import { expect, expectAccessible, test } from "./support/test";

test("someone comes by a signed link, earns a bonus, is excluded and replaced, and is still paid", async ({
  researcher: page,
  context,
  app,
  prolific,
}) => {
  const study = await app.addStudy("demo", {
    conditions: { solo: {} },
    arms: { all: { conditions: ["solo"] } },
    periods: [{ minutes: 5 }],
    recruitment: { cap: 1, idParameter: "PROLIFIC_PID", completionCode: "DONE", signedLink: {} },
    bonus: { currency: "USD", perTask: 0.5, perSolvedTask: 0.25 },
  });
  const address = `${app.url}/s/${study}`;
  const linkFor = (person: number) => `${address}?${new URLSearchParams(prolific.link(address, person))}`;
  const person = new ParticipantPage(await context.newPage(), app);

  await test.step("a pilot waits out an outage of the keys", async () => {
    prolific.down = true;
    await person.page.goto(linkFor(9));
    await expect(person.heading("Please try again in a moment")).toBeVisible();
    prolific.down = false;
    await person.button("Try again").click();
    await expect(person.heading("Consent to take part")).toBeVisible();
  });

  await test.step("live, only a signed link gets in, and its pass outlasts a reload", async () => {
    await app.admin.send(`/api/admin/studies/${study}/status`, {
      method: "PUT",
      body: { status: "live", acceptWarnings: true },
    });
    await person.page.goto(`${address}?PROLIFIC_PID=${prolificId(1)}`);
    await expect(person.page.getByText("could not confirm that this link came from Prolific")).toBeVisible();
    const pass = async () => {
      await expect(person.heading("Consent to take part")).toBeVisible();
      return (await context.cookies(address)).find(({ name }) => name === `interject_link_${study}`)?.value;
    };
    await person.page.goto(linkFor(1));
    const first = await pass();
    await person.page.reload();
    // A pass holds the time of the first opening, so the same one means that the server read it.
    expect(await pass()).toBe(first ?? "a pass");
    const consenting = person.page.waitForRequest("**/api/enrol");
    await person.button("I agree to take part").click();
    expect((await consenting).postDataJSON().pass).toBe(first);
  });

  await test.step("they come back by an expired link, and are told the rule and the amount", async () => {
    await expect(person.heading("Instructions")).toBeVisible();
    const expired = prolific.link(address, 1, { now: Date.now() - 3_600_000 });
    await person.page.goto(`${address}?${new URLSearchParams(expired)}`);
    await expect(person.page.getByText("earns a bonus of up to $0.50")).toBeVisible();
    await person.start();
    await person.setCode(await readFile("tasks/grade-book/solution.py", "utf8"));
    await person.submit();
    await expect(person.page.getByText("Your bonus comes to $0.75.")).toBeVisible({ timeout: 60_000 });
  });

  await test.step("excluding them opens the study again", async () => {
    await page.goto(`/admin/studies/${study}/participants`);
    await button(page, person.id).click();
    await button(page, "Exclude").click();
    await page.getByLabel("Reason").fill("Pasted a solution");
    await page.getByLabel("Refill their place").check();
    await page
      .getByRole("dialog", { name: /^Exclude/ })
      .getByRole("button", { name: "Exclude" })
      .click();
    await expect(page.getByText("Excluded, and their place was freed")).toBeVisible();
    await page
      .getByRole("dialog", { name: /^Participant/ })
      .getByRole("button", { name: "Close" })
      .click();
    await person.page.goto(linkFor(2));
    await expect(person.heading("Consent to take part")).toBeVisible();
  });

  await test.step("the researcher chooses to pay them", async () => {
    await button(page, "Payment list").click();
    await expect(button(page, "Bonus list (0)")).toBeDisabled();
    await page.getByLabel("Pay the 1 excluded participant too").check();
    await expectAccessible(page);
    const list = page.getByRole("dialog", { name: "Bonus list for Prolific" });
    await button(page, "Bonus list (1, $0.75)").click();
    await expect(list.getByRole("textbox")).toHaveValue(`${prolificId(1)},0.75`);
    await expect(list).not.toContainText("already made");
    await page.keyboard.press("Escape");
    await button(page, "Bonus list (1, $0.75)").click();
    await expect(list).toContainText("A bonus list was already made");
    await page.keyboard.press("Escape");
  });

  await test.step("Escape at the instant that a list appears closes the list alone", async () => {
    const watcher = await page.evaluateHandle(() => ({
      pressed: new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          if (document.querySelectorAll("[role=dialog]").length < 2) return;
          observer.disconnect();
          resolve(document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", cancelable: true })));
        }).observe(document.body, { childList: true });
      }),
    }));
    await button(page, "Approval list (1)").click();
    await watcher.evaluate(({ pressed }) => pressed);
    await expect(page.getByRole("dialog")).toHaveAccessibleName("Payment list");
  });
});
