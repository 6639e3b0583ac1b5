import { studyVariant } from "@/lib/definitions/study/server/study.fixture";
import { CATALOGUE } from "@/lib/definitions/texts/catalogue";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";
import { saveVersion } from "./support/console";
import { exportPilot } from "./support/data";
import { ParticipantPage } from "./support/participant";
import { expect, expectAccessible, test } from "./support/test";

const HOUR = 3_600_000;
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="60"><path d="M5 55 80 25 155 5" fill="none" stroke="blue"/></svg>';
const DESIGN = {
  conditions: { solo: {}, aided: { assistant: {} } },
  arms: { treated: { conditions: ["aided"] } },
  survey: [],
  analysis: {},
};
const QUESTIONS = [
  {
    id: "prints",
    type: "single",
    text: "What does this print?\n\n```python\nprint(1 + 1)\n```\n\n![A rising line](line.svg)",
    options: ["`2`", "`11`", "`1 + 1`", "`None`"],
    correct: ["`2`"],
    shuffle: true,
  },
  { id: "sure", type: "slider", text: "How sure are you?", minLabel: "Guessing", maxLabel: "Certain" },
  { id: "why", type: "text", text: "Why so sure?", showIf: { question: "sure", min: 90 } },
  { id: "order", type: "ranking", text: "Rank these", options: ["Speed", "Clarity", "Safety"] },
  {
    id: "mood",
    type: "grid",
    text: "How far do you agree?",
    rows: { calm: "I was calm.", lost: "I was lost." },
    max: 5,
    minLabel: "Not at all",
    maxLabel: "Fully",
    total: "sum",
    reversed: ["lost"],
  },
];

test("a participant answers each kind of question, and returns on a new device after the delay and not before", async ({
  participant,
  page,
  browser,
  app,
}) => {
  const study = await app.addStudy("demo", {
    ...DESIGN,
    optIns: { share: "My code may be published.", contact: "You may write to me again." },
    images: { "line.svg": `data:image/svg+xml;base64,${btoa(SVG)}` },
    tasks: { types: { write: ["door-log"], modify: ["seat-block"] }, order: "fixed" },
    periods: [
      { minutes: 10, taskConditions: { modify: "solo" } },
      { survey: QUESTIONS },
      {
        instructions: "Welcome to **part two**.",
        laterSession: { afterHours: 168, completionCode: "SECOND" },
        survey: [
          { id: "tlx", type: "nasa-tlx" },
          { id: "sus", type: "sus" },
        ],
      },
    ],
  });
  await page.goto(`/s/${study}`);
  await page.getByLabel("My code may be published.").check();
  await participant.button("I agree to take part").click();
  await participant.start();
  await expect(participant.assistant()).toBeVisible();
  await participant.submit();
  await expect(page.getByText("You will do the next task without the assistant.")).toBeVisible();
  await participant.start();
  await expect(participant.assistant()).toHaveCount(0);
  await participant.submit();

  await expect(page.getByRole("img", { name: "A rising line" })).toHaveJSProperty("naturalWidth", 160);
  const choices = participant.question("What does this print?").locator("label");
  const order = await choices.allInnerTexts();
  await page.getByRole("radio", { name: "2", exact: true }).first().check();
  await participant.button("Continue").click();
  // An untouched slider, an untouched ranking and two rows.
  await expect(page.getByText("Please answer this question.")).toHaveCount(4);
  await expect(page.getByRole("slider")).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("End");
  await page.getByRole("textbox", { name: "Why so sure?" }).fill("I ran it.");
  await page.getByRole("slider").click();
  await expect(page.getByText("Why so sure?")).toHaveCount(0);
  await participant.button("Move down: Speed").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.getByRole("radiogroup", { name: "I was calm." }).getByLabel("4").check();
  await page.reload();
  await expect(choices).toHaveText(order);
  await page.getByRole("radiogroup", { name: "I was lost." }).getByLabel("1").check();
  await participant.button("Continue").dblclick();

  await expect(participant.heading("Session 1 of 2 is complete")).toBeVisible();
  const firstCode = await page
    .getByRole("status", { name: "Your completion code for session 1" })
    .innerText();
  const link = await page.getByRole("textbox", { name: "Your link for the next session" }).inputValue();
  await expectAccessible(page);
  await page.close();

  const device = await browser.newContext();
  const back = new ParticipantPage(await device.newPage(), app);
  await back.page.goto(link);
  await expect(back.heading("Session 1 of 2 is complete")).toBeVisible();
  await back.advanceClock(167 * HOUR);
  await expect(back.button("Start the session")).toHaveCount(0);
  await back.advanceClock(HOUR);
  await back.button("Start the session").click();
  await expect(back.page.getByText("part two")).toBeVisible();
  await back.button("Continue").click();
  await expect(back.page.getByRole("slider")).toHaveCount(6);
  for (const slider of await back.page.getByRole("slider").all()) await slider.press("ArrowRight");
  for (const row of await back.page.getByRole("radiogroup").all()) await row.getByLabel("4").check();
  await expectAccessible(back.page);
  await back.button("Continue").click();
  await expect(back.page.getByRole("status", { name: "Your completion code for session 2" })).toHaveText(
    "SECOND",
  );
  await expect(back.page.getByText(firstCode)).toBeVisible();
  await device.close();

  const { table } = await exportPilot(app, study);
  const answers = Object.fromEntries((await table("answers")).map((row) => [row.question, row.answer]));
  expect(answers).toMatchObject({
    share: "yes",
    contact: "no",
    quiz: "100",
    sure: "50",
    order: '["Clarity","Safety","Speed"]',
    mood: "9",
    tlx: "55",
    sus: "50",
  });
  expect(answers).not.toHaveProperty("why");
  expect(await table("participants")).toMatchObject([
    { status: "completed", sessions_completed: "2", events_missing: "0" },
  ]);
});

test("a study in German shows no English interface text", async ({ page, app }) => {
  // Each text becomes its key in marks, so that whatever is left over did not come from the study file.
  const texts = Object.fromEntries(
    Object.entries(CATALOGUE).map(([key, text]) => [
      key,
      `«${key}${(text.match(/\{\w+\}/g) ?? []).join("")}»`,
    ]),
  );
  const own = "«Text»";
  const { id, yaml } = await studyVariant("demo", {
    ...DESIGN,
    ...{ language: "de", texts, title: own, consent: own, instructions: own, debrief: own },
    conditions: { aided: { assistant: { suggestions: {}, context: { goal: true } } } },
    tasks: { types: { kurz: ["eins"] } },
    periods: [
      { minutes: 2.5 },
      {
        laterSession: { afterHours: 0 },
        survey: [
          { id: "sus", type: "sus", required: false },
          { id: "zahl", type: "number", text: own, min: 1000.5 },
        ],
      },
    ],
  });
  const task = {
    "task.yaml": `format: 1\ntitle: ${own}\n`,
    "statement.md": own,
    "starter.py": "x = 0\n",
    "solution.py": "x = 1\n",
    "tests.py": "import main\n\n\ndef test_x():\n    assert main.x == 1\n",
  };
  await page.goto(`/s/${await app.addPilot({ id, yaml, tasks: { eins: task } })}`);

  const button = (key: string) => page.getByRole("button", { name: `«${key}»` });
  async function checkThenPress(key: string) {
    await expect(button(key)).toBeEnabled({ timeout: 180_000 });
    const shown = await page.evaluate(() => {
      const copy = document.body.cloneNode(true) as HTMLElement;
      for (const other of copy.querySelectorAll(
        "script, .monaco-editor, .monaco-aria-container, [translate=no]",
      ))
        other.remove();
      const labels = [...copy.querySelectorAll("*")].flatMap((element) =>
        ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)),
      );
      return [document.title, copy.textContent, ...labels].join(" ");
    });
    // Only a researcher sees the badge and the button of a pilot.
    const left = shown.replace(
      /«[^»]*»|Pilot( again)?|This data is stored separately from the live data/g,
      "",
    );
    expect(left.match(/[a-z]{2,}/gi), `before ${key}`).toBeNull();
    await button(key).click();
  }
  await checkThenPress("consent.agree");
  await expect(page.locator("html")).toHaveAttribute("lang", "de");
  await expect(page.getByText("«instructions.minutes2,5»")).toBeVisible({ timeout: 180_000 });
  await checkThenPress("instructions.start");
  await expect(button("editor.submit")).toBeVisible();
  for (const key of [
    "options.heading",
    "page.close",
    "editor.submit",
    "submit.confirm",
    "session.start",
    "survey.continue",
  ])
    await checkThenPress(key);
  await page.getByRole("textbox").fill("2,5");
  await expect(page.getByText("«answer.min1.000,5»")).toBeVisible();
  await page.getByRole("textbox").fill("1000,5");
  await page.route("**/api/session/advance", (route) => route.abort(), { times: 1 });
  await checkThenPress("survey.continue");
  await expect(page.getByText("«error.unavailable»")).toBeVisible();
  await checkThenPress("survey.continue");
  await checkThenPress("page.copy");
});

test("the console's forms make a learning study with a later session", async ({ researcher: page, app }) => {
  const study = await app.addStudy("demo", {
    ...DESIGN,
    arms: { treated: { conditions: ["aided"] }, control: { conditions: ["solo"] } },
    screening: [{ id: "level", type: "single", text: "Level?", options: ["Low", "High"] }],
    tasks: { types: { write: ["door-log", "stamp-card"], modify: ["seat-block", "stand-ins"] } },
    periods: [{ minutes: 10 }],
  });
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const group = (name: string) => page.getByRole("group", { name, exact: true });
  await page.goto(`/admin/studies/${study}/design`);
  await button("Labels and weights").click();
  await group("Arm treated").getByLabel("Weight").fill("2");
  await page.getByRole("checkbox", { name: "Balance within strata" }).check();
  await page.getByLabel("Screening question").first().selectOption("level");
  await button("Add a period").click();
  await button("Add reading or questions").click();
  await button("Move period 3 up").click();
  await group("Period 3").getByLabel("Role").selectOption("test");
  await group("Period 3").getByRole("combobox", { name: "Condition" }).selectOption("solo");
  await group("Period 3").getByRole("button", { name: "More about this period" }).click();
  await group("Period 3").getByRole("checkbox", { name: "Later session" }).check();
  await page.getByLabel("Opens after (hours)").fill("168");
  await group("Period 1").getByRole("button", { name: "More about this period" }).click();
  await group("Period 1").getByLabel("Limit for each task").fill("4");
  await group("Period 1").getByRole("button", { name: "Change the condition by task" }).click();
  await page.getByLabel("On modify tasks").selectOption("solo");
  await group("Period 3").getByRole("textbox", { name: "Tasks", exact: true }).fill("stand-ins\ndoor-log");
  await expect(page.getByRole("table", { name: "Arms by periods" })).toContainText("7 days later");
  await expectAccessible(page);

  await button("Surveys").click();
  await button(/^After each task of period 1/).click();
  await button("NASA-TLX").nth(2).click();
  await button(/^After each task of period 1/).click();
  await button("Single choice").nth(2).click();
  await group("Right answer").getByLabel("Yes").check();
  await button("Grid").last().click();
  await page.getByLabel("Total").first().selectOption("mean");
  await group("Reversed rows").getByLabel("second").check();
  await page.getByRole("checkbox", { name: "Only for some participants" }).last().check();
  await group("Arms").getByLabel("treated").check();
  await button("Try these questions").nth(1).click();
  await page.getByRole("dialog").getByLabel("Yes").check();
  await button("Check the answers").click();
  await expect(page.getByText("The score of quiz is 100.")).toBeVisible();
  await page.keyboard.press("Escape");

  await button("Title and texts").click();
  await button("Add an opt-in").click();
  await page.getByRole("textbox", { name: "Id" }).fill("share");
  await button("Add").click();
  await page.getByLabel("Text of share").fill("My code may be published.");
  await page
    .getByLabel("Image file")
    .setInputFiles({ name: "my line.svg", mimeType: "image/svg+xml", buffer: Buffer.from(SVG) });
  await expect(page.getByText("(my_line.svg)")).toBeVisible();
  await button("Language").click();
  await page.getByRole("textbox", { name: "Language" }).fill("de");
  await page.getByLabel("Find a text").fill("consent.agree");
  await page.getByLabel("I agree to take part").fill("Ich nehme teil");
  await button("Limits and analysis").click();
  await group("Primary").getByLabel("quiz").check();
  await saveVersion(page, 2);

  expect((await app.admin.json<StudyDetail>(`/api/admin/studies/${study}`)).study).toMatchObject({
    arms: { treated: { weight: 2 } },
    strata: { question: "level" },
    periods: [
      { taskMinutes: 4, taskConditions: { modify: "solo" }, taskSurvey: [{ type: "nasa-tlx" }] },
      { survey: [{ correct: ["Yes"] }] },
      {
        role: "test",
        condition: "solo",
        tasks: ["stand-ins", "door-log"],
        laterSession: { afterHours: 168 },
      },
    ],
    survey: [{ type: "grid", total: "mean", reversed: ["second"], showIf: { arms: ["treated"] } }],
    optIns: { share: "My code may be published." },
    analysis: { primary: ["quiz"] },
    language: "de",
    texts: { "consent.agree": "Ich nehme teil" },
  });

  await page.goto(`/admin/studies/${study}/try`);
  await page.getByLabel("Bots", { exact: true }).fill("1");
  await button("Plant an effect").click();
  await page.getByLabel("Outcome").selectOption("test_score");
  await page.getByLabel("Changes by").fill("-300");
  await button("Send bots").click();
  await expect(page.getByText('An effect on "test_score" can be 100 at most')).toBeVisible();
});
