import { randomUUID } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { settingLabel } from "@/lib/research/console/design/form-layout";
import { schemasAt } from "@/lib/research/console/design/study-json-schema";
import type { Path } from "@/lib/research/console/draft/edit-yaml";
import type { StudyDetail } from "@/lib/research/console/shared/study-detail";
import { newTask } from "@/lib/research/console/tasks/new-task";
import type { App } from "./support/app";
import { append, button, field, file, saveVersion, tab } from "./support/console";
import { expect, expectAccessible, test } from "./support/test";

const saved = (app: App, id: string) => app.admin.json<StudyDetail>(`/api/admin/studies/${id}`);

test("forms and YAML edit one document, which keeps its comments through versions", async ({
  researcher: page,
  app,
}) => {
  await page.goto("/admin");
  await button(page, "New study").click();
  await field(page, "Title").fill("Slow help");
  await expectAccessible(page);
  await button(page, "Create study").click();
  await expect(page.getByRole("table", { name: "Arms by periods" }).getByRole("row")).toHaveCount(4);
  const first = await saved(app, "slow-help");

  await button(page, "Persistent Suggest").click();
  await field(page, "Cooldown (seconds)").fill("0");
  await expect(page.getByText("Must be at least 1")).toBeVisible();
  await field(page, "Cooldown (seconds)").fill("45");
  await button(page, "Surveys").click();
  await button(page, "Remove question 4").first().click();
  await button(page, "Undo").click();
  await expectAccessible(page);

  await button(page, "YAML").click();
  await append(page, "study.yaml", "\n");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("limts: { callsPerStudy: 5 }");
  const line = first.files.yaml.split("\n").length + 1;
  await expect(page.getByRole("list", { name: "Problems" })).toHaveText(
    `Line ${line}: Unknown key "limts". Did you mean "limits"?`,
  );
  await expect(page.locator(".squiggly-error")).toBeVisible();
  await button(page, "Review and save").click();
  await expect(button(page, "Save version 2")).toBeDisabled();
  await button(page, "Cancel").click();

  await append(page, "study.yaml", "");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("limi");
  await expect(page.locator(".suggest-widget")).toContainText("Caps on model use");
  await page.keyboard.press("Enter");
  await page.keyboard.type("{ callsPerStudy: 77 } # typed by hand");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("No problems");
  await expectAccessible(page);

  await page.reload();
  await button(page, "Forms").click();
  await button(page, "Limits and analysis").click();
  await expect(field(page, "Calls per study")).toHaveValue("77");
  await field(page, "Calls per study").fill("78");
  await saveVersion(page, 2);
  const edited = first.files.yaml.replace("cooldownSeconds: 5\n", "cooldownSeconds: 45\n");
  expect((await saved(app, "slow-help")).files.yaml).toBe(
    `${edited}\nlimits: { callsPerStudy: 78 } # typed by hand\n`,
  );

  await tab(page, "Versions").click();
  await expect(page.getByRole("region", { name: "Version 2" })).toContainText(
    /- +cooldownSeconds: 5\+ +cooldownSeconds: 45/,
  );
  await expect(page.getByRole("row", { name: /persistent.*cooldownSeconds 5 45/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Version 1/ }).click();
  await button(page, "Go back to this version").click();
  await saveVersion(page, 3);
  expect((await saved(app, "slow-help")).files).toEqual(first.files);
});

function leafLabels(at: Path): string[] {
  const [schema = {}] = schemasAt(at);
  return schema.properties
    ? Object.keys(schema.properties).flatMap((key) => leafLabels([...at, key]))
    : [settingLabel(at, schema)];
}

test("a condition's form has every setting, and says whether a key goes with the endpoint", async ({
  researcher: page,
  app,
  model,
}) => {
  const id = await app.addStudy("demo");
  await page.goto(`/admin/studies/${id}/design`);
  await button(page, "Add a condition").click();
  await field(page, "Id").fill("aware");
  await button(page, "Add condition").click();
  await page.getByRole("combobox", { name: "Policy" }).selectOption("situation-aware");
  const folded = page.getByRole("main").getByRole("button", { expanded: false });
  while ((await folded.count()) > 0) await folded.first().click();
  for (const name of [
    "Back-off",
    "Budget",
    "Autocomplete",
    "Shadow mode",
    "Prefetch",
    "Recent edits",
    "Pause",
    "selection",
    "Prices",
    "Agent",
    "Randomise",
    "Ask in the moment",
  ]) {
    await page.getByRole("checkbox", { name, exact: true }).check();
  }
  while ((await folded.count()) > 0) await folded.first().click();
  await page.getByRole("combobox", { name: "Learning" }).selectOption("frozen");
  const labels = await page.locator("label > span, label[for], legend").allTextContents();
  for (const label of leafLabels(["conditions", "aware"])) {
    expect(labels).toContain(label);
    labels.splice(labels.indexOf(label), 1);
  }
  // Two of these cannot be saved empty, and shadow mode cannot be randomised.
  for (const name of ["Prices", "Ask in the moment", "Randomise"])
    await page.getByRole("checkbox", { name, exact: true }).uncheck();

  await expect(page.getByText("with the API key that is set for it on the server")).toBeVisible();
  await page.getByRole("combobox", { name: "Endpoint" }).fill(`${model.url}/other`);
  await expect(page.getByText("with no key")).toBeVisible();
  await button(page, "Test the model").click();
  await expect(page.getByText(/answered in/)).toBeVisible();
  expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  await expectAccessible(page);

  // A colleague saves first.
  const { files } = await saved(app, id);
  await app.admin.send("/api/admin/studies", {
    body: { ...files, yaml: files.yaml.replace("A five-minute tour", "Theirs") },
  });
  await button(page, "Review and save").click();
  await button(page, "Save version 2").click();
  await button(page, "Combine both").click();
  await button(page, "Save version 3").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Theirs");
  await expect(page.getByRole("dialog")).toBeHidden();
  const { study } = await saved(app, id);
  expect(study.arms.aware?.conditions).toEqual(["aware"]);
  expect(study.conditions.aware?.assistant).toMatchObject({
    context: { recentEdits: true },
    autocomplete: { maxLines: 6 },
    suggestions: {
      policy: "situation-aware",
      triggers: ["idle", "error", "selection"],
      situation: { learning: "frozen" },
      participantControl: { pause: true },
      budget: { count: 5 },
      backoff: { factor: 2 },
      shadow: true,
      prefetch: true,
    },
  });
});

test("a survey is built and ordered in the forms", async ({ researcher: page, app }) => {
  const id = await app.addStudy("demo");
  await page.goto(`/admin/studies/${id}/design?part=surveys`);
  const survey = page.getByRole("region", { name: "After period 1" });
  for (const name of ["Scale", "Free text", "Single choice"])
    await survey.getByRole("button", { name, exact: true }).click();
  const question = survey.getByRole("listitem").last();
  await question.getByRole("textbox", { name: "Question" }).fill("Was task #1 clear: yes or no?");
  await question.getByRole("textbox", { name: "Options" }).fill("no\n3.10\n\nMaybe, later");
  await question.getByRole("checkbox", { name: "Attention check" }).check();
  await question.getByRole("group", { name: "Answers that pass" }).getByLabel("3.10").check();
  await button(page, "Move question 3 up").press("Enter");
  await page.keyboard.press("Enter");
  await saveVersion(page, 2);
  expect((await saved(app, id)).study.periods[0]?.survey).toMatchObject([
    {
      text: "Was task #1 clear: yes or no?",
      options: ["no", "3.10", "Maybe, later"],
      attentionCheck: { oneOf: ["3.10"] },
    },
    { type: "scale" },
    { type: "text" },
  ]);
});

test("an upload names its mistake's line, and takes its tasks from a folder", async ({
  researcher: page,
  app,
}) => {
  const demo = await readFile("studies/demo.yaml", "utf8");
  const yaml = demo.replace("id: demo", "id: uploaded").replace("grade-book", "doubling");
  const upload = (text: string) =>
    page.getByLabel("Upload YAML").setInputFiles(file("mine.yaml", `\ufeff${text.replaceAll("\n", "\r\n")}`));
  const folder = path.join(app.folder, "my-tasks");
  await mkdir(path.join(folder, "doubling"), { recursive: true });
  for (const [name, text] of Object.entries(newTask("doubling")))
    await writeFile(path.join(folder, "doubling", name), text);

  await page.goto("/admin");
  await expect(page.getByRole("table", { name: "Studies" })).toContainText("need-help");
  await expectAccessible(page);
  await upload(yaml.replace("title:", "titel:"));
  await expect(page.getByRole("dialog")).toContainText(
    'mine.yaml:3: Unknown key "titel". Did you mean "title"?',
  );
  await button(page, "Cancel").click();
  await upload(yaml);
  await expect(page.getByRole("dialog")).toContainText("contains these tasks: doubling.");
  await page.getByLabel("Choose task folders").setInputFiles(folder);
  await button(page, "Create study").click();
  await expect(page).toHaveURL(/uploaded\/design/);
  expect(await saved(app, "uploaded")).toMatchObject({
    status: "draft",
    files: { yaml, tasks: { doubling: newTask("doubling") } },
  });

  await page.getByRole("link", { name: "Studies" }).click();
  await button(page, "Delete uploaded").click();
  await button(page, "Delete study").click();
  await expect(page.getByRole("table", { name: "Studies" })).not.toContainText("uploaded");
});

test("a live study refuses a renamed arm and an empty screening rule, and gains an arm like its others", async ({
  researcher: page,
  app,
}) => {
  const period = { minutes: 5, tasksPerType: 1 };
  const id = await app.addStudy("demo", {
    "conditions.alone": {},
    "arms.control": { conditions: ["alone"] },
    periods: [period, period],
  });
  await app.admin.send(`/api/admin/studies/${id}/status`, {
    method: "PUT",
    body: { status: "live", acceptWarnings: true },
  });
  await app.admin.send("/api/enrol", { body: { study: id, parameters: {}, key: randomUUID() } });
  const dialog = page.getByRole("dialog");
  await page.goto(`/admin/studies/${id}/design`);

  await button(page, "Rename arm tour").click();
  await field(page, "Id").fill("helped");
  await button(page, "Change id").click();
  await button(page, "Review and save").click();
  await expect(dialog).toContainText('The arm "tour" cannot be renamed to "helped"');
  await expect(button(page, "Save version 2")).toBeDisabled();
  await button(page, "Cancel").click();
  await button(page, "Undo").click();

  await button(page, "Surveys").click();
  await button(page, "Single choice").last().click();
  await page.getByRole("checkbox", { name: "Screening rule" }).check();
  await expect(page.getByText('rule of "question_1" is empty')).toBeVisible();
  await button(page, "Review and save").click();
  await expect(button(page, "Save version 2")).toBeDisabled();
  await button(page, "Cancel").click();
  await page.getByRole("group", { name: "Answers that pass" }).getByLabel("Yes").check();
  await expect(page.getByText("they get no completion code")).toBeVisible();
  await button(page, "Remove question 1").click();

  await button(page, "Add a condition").click();
  await field(page, "Id").fill("third");
  await button(page, "Add condition").click();
  await button(page, "Review and save").click();
  await expect(dialog).toContainText('The arm "third" is new');
  await button(page, "Save version 2").click();
  await expect(dialog).toHaveCount(0);
  const { arms } = (await saved(app, id)).study;
  expect(Object.values(arms).map(({ conditions }) => conditions)).toEqual([
    ["suggest-preview"],
    ["alone"],
    ["third"],
  ]);
});
