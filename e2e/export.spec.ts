import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { type Pane, SLOW, test } from "./assistant.fixture";
import { exportGraded, exportPilot } from "./support/data";
import { MOCK } from "./support/model-replies";
import { expect, expectAccessible } from "./support/test";

const TYPED = "\nmine = 1\n";
const OUTSIDE = "# from elsewhere";
const QUESTION = "=SUM(1, 2) in Python?";
const ASSISTANT = {
  suggestions: { ...SLOW, triggers: [], participantControl: { pause: true } },
  preview: true,
};

/** Returns the starter and the submitted code. */
async function followScript(pane: Pane) {
  const { participant } = pane;
  const { keyboard } = participant.page;
  await pane.begin(ASSISTANT);
  const starter = await participant.code();
  await participant.type(TYPED);
  await participant.run();

  await pane.button("Suggest").click();
  await pane.toggle(MOCK.suggestionTitle(1));
  await pane.button("Copy").click();
  await participant.editor().press("ControlOrMeta+V");
  await pane.button("Preview").click();
  await participant.button("Accept changes").click();
  await pane.button("Accept").click();
  await pane.toggle(MOCK.suggestionTitle(2));
  await pane.button("Delete").click();
  await pane.send(QUESTION);
  await expect(pane.messages().last().getByRole("button", { name: "Preview" })).toBeVisible();
  await pane.button("Pause").click();

  await participant.editor().press("ControlOrMeta+End");
  await participant.paste(`\n${OUTSIDE}`);
  for (const key of ["Shift+Home", "ControlOrMeta+C", "End", "ControlOrMeta+V"]) await keyboard.press(key);
  await expect.poll(() => participant.code()).toContain(OUTSIDE + OUTSIDE);
  const submitted = await participant.code();
  await participant.submit();
  await participant.saved();
  return { starter, submitted };
}

function replayOf(page: Page) {
  return {
    slider: page.getByRole("slider", { name: "Moment" }),
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    region: (name: string) => page.getByRole("region", { name, exact: true }),
  };
}

test("what a participant did is what the export counts and the replay shows", async ({
  pane,
  participant,
  app,
  researcher: page,
}) => {
  const { starter, submitted } = await followScript(pane);
  const { study } = pane;
  const helped = MOCK.suggestionCode(1).length + `\n${MOCK.mergedLine}`.length;

  await test.step("each count in the tables", async () => {
    const { table, folder } = await exportGraded(app, study);
    const column = async (name, key) => (await table(name)).map((row) => row[key]);
    const [attempt, next] = await table("attempts");
    const counts = {
      keystrokes: TYPED.length,
      pastes: 3,
      runs: 1,
      run_errors: 1,
      messages: 1,
      requests: 1,
      batches_shown: 1,
      suggestions_shown: 3,
      expands: 2,
      previews: 1,
      previews_accepted: 1,
      accepts: 1,
      deletes: 1,
      copies: 1,
      copies_from_chat: 0,
      pauses: 1,
      completions_shown: 0,
      model_calls: 3,
      degraded_calls: 0,
      chars_starter: starter.length,
      chars_typed: TYPED.length,
      chars_assistant: helped,
      chars_pasted: 1 + 2 * OUTSIDE.length,
      chars_unknown: 0,
    };
    expect(
      Object.fromEntries(Object.keys(counts).map((name) => [name, Number(attempt[name] || NaN)])),
    ).toEqual(counts);
    expect(attempt).toMatchObject({ status: "submitted", grade_status: "done", log_intact: "true" });
    expect(next).toMatchObject({ status: "in_progress", keystrokes: "0", pauses: "0" });
    expect(await readFile(path.join(folder, attempt.code_file), "utf8")).toBe(submitted);
    expect(await table("participants")).toMatchObject([
      { participant_id: participant.id, page_loads: "1", events_missing: "0" },
    ]);
    expect((await column("interactions", "kind")).join(" ")).toBe(
      "run request expand copy preview preview_accept accept expand delete message pause submit",
    );
    expect(await table("batches")).toMatchObject([
      { trigger: "request", outcome: "shown", suggestions: "3" },
    ]);
    expect(await table("suggestions")).toMatchObject([
      { used: "true", chars_in_final_code: String(helped) },
      { used: "false", expanded: "true", removed: "deleted" },
      { used: "false", expanded: "false" },
    ]);
    expect(await column("messages", "text")).toEqual([
      `'${QUESTION}`,
      expect.stringContaining(MOCK.chatText),
    ]);
    expect(await column("runs", "cause")).toEqual(["run", "submit"]);
    expect(await column("model_calls", "purpose")).toEqual(["suggest", "preview", "chat"]);
    expect(await column("grades", "tests_passed")).toEqual([attempt.tests_passed]);
  });

  await test.step("the Data tab downloads only what is ticked", async () => {
    await page.goto(`/admin/studies/${study}/data`);
    await expect(page.getByText("There are no live participants yet.")).toBeVisible();
    await page.getByLabel("Pilot (1)").check();
    await page.getByLabel("Format").selectOption("ProgSnap2");
    await page.getByLabel("Add recruitment ids").check();
    await expectAccessible(page);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download 1 participant" }).click();
    const files = Object.keys(unzipSync(await readFile(await (await download).path())));
    expect(files).toEqual(expect.arrayContaining(["MainTable.csv", "recruitment.csv"]));
  });

  const { slider, button, region } = replayOf(page);
  const shownCode = () => participant.code();

  await test.step("the replay runs from the starter to the submitted code", async () => {
    await page.getByRole("link", { name: /^Replay grade-book/ }).click();
    await expect(region("Code").locator(".view-line").first()).toBeVisible();
    await expect.poll(shownCode).toBe(starter);
    await button("16×").click();
    await button("Play").click();
    await expect(slider).toHaveValue((await slider.getAttribute("max")) ?? "");
    await expect(button("Play")).toBeVisible();
    await expect.poll(shownCode).toBe(submitted);
    await expect(page.getByRole("list", { name: "Characters by author" })).toContainText(
      `Assistant ${helped}`,
    );
    await expect(region("Code").locator(".by-pasted").last()).toContainText("elsewhere");
    await expect(region("Output")).toContainText("ZeroDivisionError");
    await expect(region("Chat")).toContainText(QUESTION);
    await expect(region("Suggestions").getByRole("listitem")).toHaveText([
      new RegExp(MOCK.suggestionTitle(3)),
    ]);
    await expectAccessible(page);
    await button(/A preview appeared/).click();
    await expect(region("Preview")).toContainText(MOCK.mergedLine);
  });

  await test.step("a link opens the same moment", async () => {
    await button(/3 suggestions appeared/).click();
    const at = await slider.inputValue();
    await button("Copy link to this moment").click();
    await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await expect(slider).toHaveValue(at);
    await expect(region("Suggestions").getByRole("listitem")).toHaveCount(3);
    await expect(region("Code").locator(".view-line").first()).toBeVisible();
    await expect.poll(shownCode).toBe(starter + TYPED);
  });

  await test.step("a label made with the keyboard reaches the export", async () => {
    await button("Labels").click();
    await page.getByRole("textbox", { name: "The participant's code" }).focus();
    for (const key of ["ControlOrMeta+Home", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown"])
      await page.keyboard.press(key);
    await page.getByLabel("The assistant should").selectOption("Ask a question");
    await page.getByLabel("Note").fill("Stuck on the empty list");
    for (const name of ["Task", "Labels"]) await button(name).click();
    await page.getByLabel("Note").press("Enter");
    await expect(page.getByRole("list", { name: "Labels" })).toContainText("Question, lines 2–3");
    await expectAccessible(page);
    const seconds = String(Number(await slider.inputValue()) / 1000);
    expect(await (await exportPilot(app, study)).table("labels")).toMatchObject([
      { action: "question", seconds, start_line: "2", end_line: "3", note: "Stuck on the empty list" },
    ]);
  });
});

test("the editor's own commands keep each character's author", async ({
  pane,
  participant,
  app,
  model,
  researcher: page,
}) => {
  const { keyboard } = participant.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  await pane.begin(ASSISTANT);
  const starter = await participant.code();
  await participant.type("\n");
  // A card with two blocks has them in its explanation.
  const blocks = "Replace this:\n```python\na = 0\n```\nwith this:\n```python\na = 1\n```";
  model.script({ purpose: "suggest", text: `1. **Complete code:** Start at one\n${blocks}` });
  await pane.button("Suggest").click();
  await pane.toggle("Start at one");
  await pane.button("Copy").nth(1).click();
  await participant.editor().press("ControlOrMeta+V");
  await expect.poll(() => participant.code()).toContain("a = 1");

  const copyLineDown = process.platform === "linux" ? "Control+Shift+Alt+ArrowDown" : "Shift+Alt+ArrowDown";
  await press(copyLineDown, "ControlOrMeta+]", "ControlOrMeta+/", "ControlOrMeta+Z", "ControlOrMeta+Shift+Z");
  await press("ControlOrMeta+C", "ControlOrMeta+V", "Alt+ArrowUp", "Alt+ArrowDown");
  // The starter has this word too.
  await participant.type("book");
  await press(...Array(4).fill("Shift+ArrowLeft"), "ControlOrMeta+C", "End", "ControlOrMeta+V");
  const helped = "a = 1\n    # a = 1\n    # a = 1";
  await expect.poll(() => participant.code()).toBe(`${starter}\n${helped}bookbook`);
  await participant.saved();
  const { table } = await exportPilot(app, pane.study);
  expect((await table("attempts"))[0]).toMatchObject({
    chars_starter: String(starter.length),
    chars_assistant: String(helped.length),
    chars_typed: String("\nbookbook".length),
  });
  expect(await table("suggestions")).toMatchObject([
    { code: "", used: "true", chars_in_final_code: String(helped.length) },
  ]);

  await test.step("an excluded participant is marked, and a label's note outlasts a reload", async () => {
    const exclusion = `/api/admin/participants/${participant.id}/exclusion`;
    await app.admin.send(exclusion, { method: "PUT", body: { reason: "Used a second device" } });
    await page.goto(`/admin/studies/${pane.study}/data`);
    await expect(page.getByRole("row", { name: participant.id })).toContainText("Excluded");
    await page.getByRole("link", { name: /^Replay grade-book/ }).click();
    await expect(page.getByText("Used a second device")).toBeVisible();
    await replayOf(page).button("Labels").click();
    await page.getByLabel("Note").fill("Half a note");
    await page.reload();
    await replayOf(page).button("Labels").click();
    await expect(page.getByLabel("Note")).toHaveValue("Half a note");
  });
});
