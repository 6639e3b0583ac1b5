import { devices, type Page } from "@playwright/test";
import { PROLIFIC_SUBMISSIONS } from "@/lib/participant/protocol/way-back";
import { exportPilot } from "./support/data";
import { expect, expectAccessible, test } from "./support/test";

const EVERY_KIND = [
  { id: "age", type: "number", text: "Your age", min: 0 },
  { id: "languages", type: "multiple", text: "Your languages", options: ["C", "Go", "Rust"] },
  { id: "skill", type: "scale", text: "Your skill", min: 0, max: 20 },
  { id: "pay", type: "scale", text: "Your pay", min: -10, max: 20, required: false },
  { id: "remarks", type: "text", text: "Your remarks" },
];

/** What a browser does to a page that it translates. */
function translate(page: Page) {
  return page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts.filter(
      (node) => !node.parentElement?.closest("script, textarea, [translate=no]"),
    )) {
      text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data }));
    }
  });
}

test("a phone is told so before consent", async ({ browser, app }) => {
  const { viewport, screen, isMobile, hasTouch } = { screen: undefined, ...devices["Pixel 7"] };
  const phone = await browser.newContext({ viewport, screen, isMobile, hasTouch });
  const page = await phone.newPage();
  const study = await app.addStudy("demo", { "recruitment.idParameter": "PROLIFIC_PID" });
  await page.goto(`${app.url}/s/${study}?PROLIFIC_PID=1`);
  await expect(page.getByText("needs a laptop or desktop computer")).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(page.getByRole("link", { name: /^Return/ })).toHaveAttribute("href", PROLIFIC_SUBMISSIONS);
  await phone.close();
});

test("someone who declines leaves no data, and someone screened out stays out", async ({
  page,
  participant,
  app,
}) => {
  const study = await app.addStudy("need-help", {
    recruitment: { returnUrls: { noConsent: `${app.url}/?declined` } },
  });
  await page.goto(`/s/${study}`);
  await participant.button("I do not agree").click();
  await page.getByRole("link", { name: /^Return/ }).click();
  await expect(page).toHaveURL("/?declined");
  await page.goBack();
  await expect(participant.heading("You have not joined the study")).toBeVisible();
  await page.reload();
  await expect(participant.heading("You have not joined the study")).toBeVisible();
  expect(await page.context().cookies()).toEqual([]);

  await participant.button("Read the form again").click();
  await participant.button("I agree to take part").click();
  await participant.answerScreening({ adult: "No" });
  await expect(participant.heading("You are not eligible for this study")).toBeVisible();
  await page.goto(`/s/${study}`);
  await expect(participant.heading("You are not eligible for this study")).toBeVisible();
  expect(await (await exportPilot(app, study)).table("participants")).toMatchObject([
    { status: "screened_out", arm: "" },
  ]);
});

test("a survey keeps its answers across a reload, works when translated, and can be withdrawn from", async ({
  page,
  participant,
  app,
}) => {
  const study = await app.addStudy("demo", { screening: EVERY_KIND });
  await participant.consent(`/s/${study}`);
  await page.getByRole("textbox", { name: "Your age" }).fill("-3");
  await page.getByLabel("Rust").check();
  await page.getByLabel("C", { exact: true }).check();
  await page.getByRole("textbox", { name: "Your remarks" }).fill("Half a thought");
  await page.reload();

  await expect(page.getByRole("textbox", { name: "Your remarks" })).toHaveValue("Half a thought");
  await participant.button("Continue").click();
  await expect(participant.question("Your age")).toContainText("Enter 0 or more.");
  await expect(participant.question("Your skill")).toContainText("Please answer this question.");
  await expectAccessible(page);
  const tops = await participant
    .question("Your skill")
    .getByRole("radio")
    .evaluateAll((points) => points.map((point) => point.getBoundingClientRect().top));
  expect([tops.length, new Set(tops).size]).toEqual([21, 1]);
  await participant.question("Your pay").getByLabel("-10").check();
  await participant.button("Clear answer").click();
  await translate(page);
  await page.getByRole("textbox", { name: "Your age" }).fill("30.5");
  await participant.question("Your skill").getByLabel("2", { exact: true }).check();
  await participant.button("Continue").click();
  await expect(participant.heading("Instructions")).toBeVisible();

  await translate(page);
  await participant.button("Options").click();
  await participant.button("Withdraw…").click();
  await participant.button("Withdraw").click();
  await expect(participant.heading("You have withdrawn")).toBeVisible();
  const { events } = await exportPilot(app, study);
  expect(events.find((event) => event.type === "answered")?.answers).toEqual({
    age: 30.5,
    languages: ["C", "Rust"],
    skill: 2,
    remarks: "Half a thought",
  });

  await participant.button("Pilot again").click();
  await expect(participant.heading("Consent to take part")).toBeVisible();
});

test("a link that was cut short does not open the last user's page, and a resume link survives a reload", async ({
  page,
  participant,
  app,
}) => {
  const study = await app.addStudy("need-help", { "recruitment.access": "invitation" });
  await app.admin.send(`/api/admin/studies/${study}/invitations`, { body: { text: "AB123X" } });
  const { rows } = await app.admin.json<{ rows: { token: string }[] }>(
    `/api/admin/studies/${study}/invitations`,
  );
  const link = `/s/${study}?invite=${rows[0]?.token}`;
  await participant.consent(link);
  await expect(participant.heading("About you")).toBeVisible();

  await page.goto(link.slice(0, -3));
  await expect(page.getByText("use the whole link")).toBeVisible();
  await page.goto(`/s/${study}`);
  await page.reload();
  await expect(participant.heading("Please use the whole link")).toBeVisible();
  await participant.button("That was me, continue").click();
  await expect(participant.heading("About you")).toBeVisible();

  const route = `/api/admin/participants/${participant.id}/resume-link`;
  const { path } = await app.admin.json<{ path: string }>(route, { method: "POST" });
  await page.goto("/");
  await page.goto(path);
  await expect(participant.heading("About you")).toBeVisible();
  await page.reload();
  await expect(participant.heading("About you")).toBeVisible();
});

test("a drop-out who is reinstated gets their code and their time back", async ({
  researcher,
  participant,
  app,
}) => {
  const study = await app.addStudy("demo", { conditions: { alone: {} }, "arms.tour.conditions": ["alone"] });
  await participant.begin(study);
  await participant.setCode("half = 1");
  await participant.advanceClock(2 * 60_000);

  const admin = await researcher.context().newPage();
  const confirm = (title: RegExp, name: string) =>
    admin.getByRole("dialog", { name: title }).getByRole("button", { name, exact: true }).click();
  await admin.goto(`/admin/studies/${study}/participants`);
  await admin.getByRole("button", { name: participant.id }).click();
  await admin.getByRole("button", { name: "End session" }).click();
  await confirm(/^End/, "End session");
  await expect(participant.heading("Your session has ended")).toBeVisible();
  await admin.getByRole("button", { name: "Reinstate" }).click();
  await confirm(/^Reinstate/, "Reinstate");
  await expect(admin.getByRole("button", { name: "Give extra time" })).toBeVisible();

  await researcher.reload();
  await expect(researcher.getByText(/You will continue where you stopped, with [0-3]:\d\d left/)).toBeVisible(
    {
      timeout: 180_000,
    },
  );
  await participant.start();
  expect(await participant.code()).toBe("half = 1");
});
