import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { parse } from "yaml";
import { ADMIN_TOKEN } from "./support/app";
import { exportGraded } from "./support/data";
import { MOCK } from "./support/model-replies";
import type { ModelServer } from "./support/model-server";
import type { ParticipantPage } from "./support/participant";
import { API_KEY, expect, expectAccessible, test } from "./support/test";

test.describe.configure({ mode: "serial" });

const TASKS = ["storefront", "todo", "sales", "weather"];
const ARMS = {
  suggest: { cards: 3, preview: false, guided: true },
  "suggest-preview": { cards: 3, preview: true, guided: true },
  persistent: { cards: 5, preview: false, guided: false },
};
const MARK = "only_in_the_editor = 1";
const GUIDE = "Never make a suggestion that only adds docstrings";

const taskFile = (task: string, name: string) => readFileSync(`tasks/${task}/${name}`, "utf8");
const longLines = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= 40);
const shownOf = (task: string) => taskFile(task, "starter.py") + taskFile(task, "statement.md");
/** The lines of one kind of task file that a participant has no other way to see. */
const hiddenLines = (name: string) =>
  TASKS.flatMap((task) => longLines(taskFile(task, name))).filter(
    (line) => !TASKS.some((task) => shownOf(task).includes(line)),
  );
const foundIn = (text: string, lines: string[]) =>
  lines.filter((line) => text.includes(line) || text.includes(JSON.stringify(line).slice(1, -1)));

async function openTask(participant: ParticipantPage) {
  const title = await participant.region("Task").getByRole("heading", { level: 1 }).innerText();
  return TASKS.find((task) => parse(taskFile(task, "task.yaml")).title === title) ?? "";
}

async function ask(participant: ParticipantPage) {
  await participant.assistant().getByLabel("Message", { exact: true }).fill("How do I square numbers?");
  await participant.button("Send").click();
  await expect(participant.assistant().getByText(MOCK.chatCode)).toBeVisible();
}

async function meetBaseline(participant: ParticipantPage, model: ModelServer) {
  await ask(participant);
  expect(await participant.run()).toContain("NameError");
  await participant.advanceClock(60_000);
  await participant.saved();
  await expect(participant.page.getByRole("region", { name: "Suggestions" })).toHaveCount(0);
  await expect(participant.button("Preview")).toHaveCount(0);
  expect(model.requests.map(({ purpose }) => purpose)).toEqual(["chat"]);
  expect(model.requests[0]?.prompt).not.toContain(MARK);
}

async function meetSuggestions(participant: ParticipantPage, model: ModelServer) {
  const cards = participant.page
    .getByRole("region", { name: "Suggestions" })
    .getByRole("button", { name: /Mock idea/ });
  await participant.advanceClock(25_000);
  await expect
    .poll(() => model.requests.findLast(({ purpose }) => purpose === "suggest")?.prompt)
    .toContain(MARK);
  await expect(cards.first()).toBeVisible();
  const count = await cards.count();
  await cards.first().click();
  await expect(participant.button("Accept")).toBeVisible();
  const preview = await participant.button("Preview").isVisible();
  const guided = model.requests.some(({ prompt }) => prompt.includes(GUIDE));
  await participant.button("Clear all").click();
  await ask(participant);
  expect(model.requests.find(({ purpose }) => purpose === "chat")?.prompt).toContain(MARK);
  await participant.run();
  await expect
    .poll(() => model.requests.find(({ purpose }) => purpose === "debug")?.prompt)
    .toContain("NameError");
  return { cards: count, preview, guided };
}

async function answerLastQuestions(participant: ParticipantPage) {
  await participant.question("only answered when you wrote").getByLabel("4", { exact: true }).check();
  await participant.question("suggestions of its own").getByLabel("9", { exact: true }).check();
  for (const box of await participant.page.getByRole("textbox").all()) await box.fill("It was fine.");
  await participant.button("Continue").click();
}

/** The text of every page, script and answer. */
function collectResponses(page: Page) {
  const bodies: Promise<{ url: string; text: string }>[] = [];
  page.context().on("requestfinished", (request) => {
    const url = request.url();
    if (/\.(wasm|whl|image|woff2|ttf)$/.test(url)) return;
    const text = request.response().then((response) => response?.text());
    bodies.push(text.catch(() => "").then((body) => ({ url, text: body ?? "" })));
  });
  return () => Promise.all(bodies);
}

let study = "";
const seen = new Map<string, object>();

test.beforeAll(async ({ app }) => {
  study = await app.addStudy("need-help");
});

for (const number of [1, 2, 3]) {
  test(`participant ${number} goes from consent to completion`, async ({ page, participant, model, app }) => {
    const received = collectResponses(page);
    const check = () => (number === 1 ? expectAccessible(page) : undefined);
    await page.goto(`/s/${study}`);
    await expect(participant.heading("Consent to take part")).toBeVisible();
    await check();
    await participant.button("I agree to take part").click();
    await expect(participant.heading("About you")).toBeVisible();
    await check();
    await participant.answerScreening();

    for (const period of [1, 2]) {
      await expect(participant.heading("Instructions")).toBeVisible();
      await expect(page.getByText(`Period ${period} of 2`)).toBeVisible();
      const proactive = await page.getByText("suggestions of its own").isVisible();
      if (period === 1) await check();
      model.reset();
      await participant.start();
      await expect(page.getByRole("timer")).toHaveText(/^(20:00|19:\d\d)$/);
      await expect(participant.button("Skip")).toHaveCount(0);
      await participant.paste(`${MARK}\nundefined_name\n`);
      if (proactive) seen.set(participant.id, await meetSuggestions(participant, model));
      else await meetBaseline(participant, model);
      const prompts = model.requests.map(({ prompt }) => prompt).join("\n");
      const statements = TASKS.flatMap((task) => longLines(taskFile(task, "statement.md")));
      expect(
        foundIn(prompts, [...statements, ...hiddenLines("tests.py"), ...hiddenLines("solution.py")]),
      ).toEqual([]);

      await participant.setCode(taskFile(await openTask(participant), "solution.py"));
      await participant.submit();
      await expect(page.getByText("Task 2 of 2")).toBeVisible();
      await expect(participant.assistant().getByText(MOCK.chatText)).toHaveCount(0);
      if (period === 1) {
        await participant.setCode(taskFile(await openTask(participant), "solution.py"));
        await participant.type("def half_typed");
        await participant.saved();
        await participant.advanceClock(20 * 60_000);
      } else {
        await participant.setCode("# Nothing works yet.");
        await participant.advanceClock(10 * 60_000);
        await participant.skip();
      }
    }

    await expect(participant.heading("Final questions")).toBeVisible();
    await check();
    await answerLastQuestions(participant);
    await expect(page.getByLabel("Completion code")).toHaveText(/^C[0-9A-F]{8}$/);
    await check();

    const responses = await received();
    const everything = responses.map(({ text }) => text).join("\n");
    const { prompts } = parse(readFileSync("studies/need-help.yaml", "utf8"));
    const secrets = [API_KEY, ADMIN_TOKEN, model.url, ...longLines(Object.values(prompts).join("\n"))];
    expect(
      foundIn(everything, [...secrets, ...hiddenLines("tests.py"), ...hiddenLines("solution.py")]),
    ).toEqual([]);
    expect(foundIn(everything, ["You get two tasks, one at a time."])).toHaveLength(1);
    const answers = responses.filter(({ url }) => !/\/(_next|vendor)\//.test(url)).map(({ text }) => text);
    expect(answers.join()).not.toMatch(/"arm"|"baseline"|persistent|suggest-preview|gpt-/);
    expect(responses.filter(({ url }) => !url.startsWith(app.url) && !url.startsWith("blob:"))).toEqual([]);
  });
}

test("the export has one participant in each arm, with what they met and their scores", async ({ app }) => {
  const { table, events } = await exportGraded(app, study);
  const participants = await table("participants");
  expect(
    Object.fromEntries(participants.map((row) => [row.arm, seen.get(row.participant_id ?? "")])),
  ).toEqual(ARMS);

  for (const { participant_id: id, arm, ...row } of participants) {
    expect(row).toMatchObject({ status: "completed", mode: "pilot", version: "1" });
    const attempts = (await table("attempts")).filter((attempt) => attempt.participant_id === id);
    expect(attempts.map(({ task }) => task).sort()).toEqual(TASKS.toSorted());
    expect(attempts.map(({ condition }) => condition).sort()).toEqual(["baseline", "baseline", arm, arm]);
    const share = (attempt: Record<string, string>) =>
      Number(attempt.tests_passed) / Number(attempt.tests_total);
    expect(attempts.map((attempt) => [attempt.status, share(attempt), attempt.log_intact])).toEqual([
      ["submitted", 1, "true"],
      ["timed_out", 1, "true"],
      ["submitted", 1, "true"],
      ["skipped", 0, "true"],
    ]);
    expect(attempts[1]?.tests_passed_as_stood).toBe("0");

    const answers = (await table("answers")).filter((answer) => answer.participant_id === id);
    expect(Object.fromEntries(answers.map(({ question, answer }) => [question, answer]))).toMatchObject({
      python_level: "Intermediate",
      useful_baseline: "4",
      useful_proactive: "9",
      ratings_reason: "It was fine.",
    });
    expect(events.filter((event) => event.participant === id && event.type === "chat_sent")).toHaveLength(2);
  }
});
