import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import type { Page } from "@playwright/test";
import { openPglite } from "@/lib/base/db/database.fixture";
import { openPostgres } from "@/lib/base/db/open-postgres";
import { tablesMentioning } from "@/lib/research/console/participants/server/erasure.fixture";
import { startProlific } from "./prolific.fixture";
import type { App } from "./support/app";
import { button, field, file, saveVersion, tab } from "./support/console";
import { ParticipantPage } from "./support/participant";
import { expect, expectAccessible, test } from "./support/test";

const SOLUTION = "def double(n):\n    return 2 * n\n";
const TASK = {
  name: "double",
  task_description: "Write double(n), which returns twice n.",
  function_signature: "def double(n):",
  unit_test: "assert double(2) == 4\nassert double(-1) == -2",
  solution: SOLUTION,
};
const RECRUIT = {
  PROLIFIC_PID: "60f1c0ffee0000000000ab12",
  STUDY_ID: "study-77",
  SESSION_ID: "session-4242",
};

const inDialog = (page: Page, name: string | RegExp) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });

/** Looks in the database itself. Only one process may open the embedded one, so the server stops for that. */
async function searchDatabase(app: App, ...people: string[][]) {
  if (!app.databaseUrl) await app.kill("SIGTERM");
  const { db, close } = app.databaseUrl
    ? await openPostgres(app.databaseUrl, () => {})
    : await openPglite(await PGlite.create(path.join(app.folder, "interject-data/postgres")));
  try {
    return await Promise.all(people.map((traces) => tablesMentioning(db, traces)));
  } finally {
    await close();
    if (!app.databaseUrl) await app.restart();
  }
}

test("a researcher takes a study from nothing to a paid participant, and erases them", async ({
  researcher: page,
  context,
  app,
  model,
}) => {
  const prolific = await startProlific();
  context.on("close", prolific.close);
  const status = page.getByRole("list", { name: "Status" }).locator("[aria-current]");
  const consent = field(page, "Consent");

  await test.step("design two arms, with a new condition and an imported task", async () => {
    await page.goto("/admin");
    await button(page, "New study").click();
    await page.getByLabel("Title").fill("Patience");
    await page.getByRole("radio", { name: /^demo/ }).check();
    await button(page, "Create study").click();
    await button(page, "Title and texts").click();
    await consent.fill("We record your work. Write to [[contact address]].");
    await button(page, "Add a condition").click();
    await page.getByRole("dialog").getByLabel("Id", { exact: true }).fill("patient");
    await inDialog(page, "Add condition").click();
    await page.getByLabel("Model name").fill("patient-model");

    await tab(page, "Tasks").click();
    await page.getByLabel("Import CSV or JSON").setInputFiles(file("tasks.json", JSON.stringify(TASK)));
    await inDialog(page, /^Add 1 task/).click();
    await page.getByLabel("Type of grade-book").selectOption({ label: "Not in use" });
    await saveVersion(page, 2);
    await tab(page, "Overview").click();
    await expect(page.getByRole("table", { name: "Arms by periods" }).getByRole("rowheader")).toHaveText([
      "tour",
      "patient",
    ]);
  });

  const pilot = await test.step("pilot it", async () => {
    await expect(status).toHaveText("Draft");
    await button(page, "Start a pilot").click();
    await inDialog(page, "Start a pilot").click();
    const opening = context.waitForEvent("page");
    await page.getByRole("link", { name: "Open as a pilot" }).click();
    const pilot = new ParticipantPage(await opening, app);
    await pilot.button("I agree to take part").click();
    await pilot.start();
    await pilot.skip();
    await pilot.skip();
    await expect(pilot.heading("Thank you for taking part")).toBeVisible();
    await pilot.page.close();
    return pilot;
  });

  await test.step("set up Prolific", async () => {
    await tab(page, "Recruit").click();
    await page.getByLabel("Participant cap").fill("2");
    await button(page, /^Prolific/).click();
    await page.getByRole("dialog").getByLabel("Completion code").fill("C1RIGHT9");
    await inDialog(page, "Apply").click();
    const back = page.getByRole("textbox", { name: "Completed", exact: true });
    await expect(back).toHaveValue("https://app.prolific.com/submissions/complete?cc={{code}}");
    await back.fill((await back.inputValue()).replace("https://app.prolific.com", prolific.url));
    await saveVersion(page, 3);
    await button(page, /^Prolific/).click();
    await expect(page.getByRole("dialog").getByLabel("Completion code")).toHaveValue("C1RIGHT9");
    await inDialog(page, "Apply").click();
    await expect(button(page, "Review and save")).toHaveCount(0);
    prolific.studyUrl = await page.getByLabel("Study link").inputValue();

    await page
      .getByLabel("Upload a list")
      .setInputFiles(file("lab.csv", "\ufeffName;E-mail\r\nZoë;zoe@example.org\r\n"));
    await expect(page.getByRole("table", { name: "Personal links" })).toContainText("zoe@example.org");
    await expectAccessible(page);
  });

  await test.step("go live, once the checks pass", async () => {
    const checks = page.getByRole("list", { name: "Checks" });
    await button(page, "Go live").click();
    await expect(checks).toContainText("still has [[contact address]]", { timeout: 120_000 });
    await expect(inDialog(page, "Go live")).toBeDisabled();
    await expectAccessible(page);
    await checks.getByRole("listitem").first().getByRole("link", { name: "Design" }).click();
    await consent.fill("We record your work. Write to lab@example.org.");
    await saveVersion(page, 4);

    await tab(page, "Overview").click();
    await button(page, "Go live").click();
    await expect(checks).toContainText(/tokens in \d+ calls a participant/);
    await expect(checks).toContainText("The tour's text is still in the debrief.");
    await page.getByLabel("I accept these warnings").check();
    await inDialog(page, "Go live").click();
    await expect(status).toHaveText("Live");
    expect(model.requests.map(({ body }) => body.model)).toContain("patient-model");
  });

  const start = `${prolific.url}/start?${new URLSearchParams(RECRUIT)}`;
  const recruit = new ParticipantPage(await context.newPage(), app);
  const row = page.getByRole("table", { name: "Participants" }).getByRole("row").nth(1);

  await test.step("watch a participant come from Prolific and return with the code", async () => {
    for (let visit = 0; visit < 5; visit++) await expect(await page.request.get(start)).toBeOK();
    await tab(page, "Participants").click();
    await expect(page.getByText("No live participants")).toBeVisible();

    await recruit.consent(start);
    await recruit.start();
    await recruit.skip();
    await expect(recruit.region("Task")).toContainText(TASK.task_description);
    await expect(row).toContainText(new RegExp(`${recruit.id}.*Active.*Period 1 · double\\d:\\d\\d`));
    await recruit.setCode(SOLUTION);
    await recruit.submit();
    await recruit.page.getByRole("link", { name: "Return to the site where you signed up" }).click();
    await expect(recruit.heading("Submission received")).toBeVisible();
    expect(prolific.codes).toEqual(["C1RIGHT9"]);

    await expect(row).toContainText("Completed");
    await expect(row.getByRole("link", { name: /^Replay double .*2\/2$/ })).toHaveAttribute(
      "href",
      `/admin/studies/patience/replay/${recruit.id}-2`,
    );
    await expectAccessible(page);
    await tab(page, "Overview").click();
    await expect(page.getByRole("region", { name: "Progress" })).toContainText(/Completed1 of 2Open places1/);
    await expectAccessible(page);
  });

  await test.step("erase them by their Prolific id", async () => {
    await tab(page, "Participants").click();
    await page.getByRole("searchbox").fill(RECRUIT.PROLIFIC_PID);
    await button(page, recruit.id).click();
    await expect(page.getByRole("dialog")).toContainText(RECRUIT.SESSION_ID);
    await expectAccessible(page);
    await inDialog(page, "Erase").click();
    await page.getByLabel(`Type ${recruit.id} to confirm`).fill(recruit.id);
    await inDialog(page, "Erase permanently").click();
    await expect(page.getByText("Nobody matches")).toBeVisible();
    await tab(page, "Log").click();
    await expect(page.getByRole("row").nth(1)).toContainText("Erased a live participant");
    await expectAccessible(page);

    const [erased, kept] = await searchDatabase(app, [recruit.id, ...Object.values(RECRUIT)], [pilot.id]);
    expect(erased).toEqual([]);
    expect(kept).toEqual(expect.arrayContaining(["Attempt", "Event", "Participant"]));
  });
});
