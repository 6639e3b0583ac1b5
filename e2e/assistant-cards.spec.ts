import { SLOW, test } from "./assistant.fixture";
import { exportPilot } from "./support/data";
import { MOCK } from "./support/model-replies";
import { expect, expectAccessible } from "./support/test";

const [FIRST = "", SECOND = "", THIRD = ""] = [1, 2, 3].map(MOCK.suggestionTitle);

test("cards and previews", async ({ pane, participant, page, model, app }) => {
  await pane.begin({ chat: { seesCode: true }, suggestions: SLOW, preview: true });
  const starter = await participant.code();
  const press = (title: string, name: string) =>
    pane.card(title).getByRole("button", { name, exact: true }).click();
  const lastPreview = async () => (await pane.events("preview_closed")).at(-1);
  await pane.button("Suggest").click();

  await test.step("a card opens and closes by keyboard, and its code can be copied", async () => {
    const line = pane.card(FIRST).locator("> button");
    await line.press("Enter");
    await expect(pane.card(FIRST)).toContainText("Why idea 1 helps.");
    await press(FIRST, "Copy");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(MOCK.suggestionCode(1));
    await line.press("Space");
    await expect(pane.card(FIRST).locator("pre")).toHaveCount(0);
    await pane.toggle(FIRST);
  });

  await test.step("a preview can be edited, and one undo reverses it", async () => {
    await press(FIRST, "Preview");
    await expect(pane.preview().locator(".line-insert").first()).toBeVisible();
    expect(model.requests.at(-1)?.prompt).toContain(MOCK.suggestionCode(1));
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
    await pane
      .preview()
      .getByRole("textbox", { name: /^Proposed code/ })
      .press("ControlOrMeta+Home");
    await page.keyboard.type("# mine\n");
    expect(await participant.code()).toBe(starter);
    for (const name of ["Run", "Reset", "Submit"]) await expect(participant.button(name)).toBeDisabled();
    // Of these two lines, the second is the participant's own.
    for (const key of ["ControlOrMeta+Home", "ArrowDown"]) {
      await page.keyboard.press(key);
      await page.keyboard.press("ControlOrMeta+C");
    }
    expect((await pane.events("code_copied")).slice(1)).toMatchObject([{ text: "# mine\n" }]);

    await participant.button("Accept changes").click();
    expect(await participant.code()).toBe(`# mine\n${starter}${MOCK.mergedLine}\n`);
    expect(await lastPreview()).toMatchObject({ outcome: "accepted", edited: true });
    expect((await pane.events("preview_edited")).at(-1)?.code).toBe(await participant.code());
    await expect(participant.button("Run")).toBeEnabled();
    await expect(participant.editor()).toBeFocused();
    await page.keyboard.press("ControlOrMeta+Z");
    expect(await participant.code()).toBe(starter);
    expect((await pane.events("edits")).map(({ origin }) => origin)).toEqual(["preview", "undo"]);
  });

  await test.step("it opens and hides 20 times", async () => {
    for (let round = 0; round < 20; round++) {
      await press(FIRST, "Preview");
      await participant.button("Hide changes").click();
    }
    expect((await pane.events("preview_closed")).filter(({ outcome }) => outcome === "hidden")).toHaveLength(
      20,
    );
    expect(await participant.code()).toBe(starter);
  });

  await test.step("a failed, cut-off or needless preview offers nothing", async () => {
    const half = `\`\`\`python\n${starter.slice(0, 120)}`;
    for (const [script, said, logged] of [
      [{ status: 400 }, "could not answer", { outcome: "failed", cause: "rejected" }],
      [{ text: half, finishReason: "length" }, "cut short", { outcome: "failed", cause: "token_limit" }],
      [{ text: "NOTHING TO MERGE" }, "nothing here to add", { outcome: "nothing_to_merge" }],
    ] as const) {
      model.script(script);
      await press(FIRST, "Preview");
      await expect(pane.card(FIRST).getByRole("status")).toContainText(said);
      await expect(pane.preview()).toHaveCount(0);
      expect(await lastPreview()).toMatchObject(logged);
    }
  });

  await test.step("a chat reply has a preview too, which keeps what is typed meanwhile", async () => {
    await pane.send("How do I square numbers?");
    const held = model.script({ purpose: "preview", hold: "start" });
    await pane.messages().getByRole("button", { name: "Preview" }).click();
    await held.received;
    await participant.editor().press("ControlOrMeta+Home");
    await page.keyboard.type("# meanwhile\n");
    held.release();
    await pane.button("Show preview").click();
    await participant.button("Accept changes").click();
    expect(await participant.code()).toBe(`# meanwhile\n${starter}${MOCK.mergedLine}\n`);
  });

  await test.step("Accept moves a card into the chat, and Delete removes one", async () => {
    const code = await participant.code();
    await press(FIRST, "Accept");
    await expect(pane.messages().last()).toContainText(FIRST);
    await pane.toggle(SECOND);
    await press(SECOND, "Delete");
    await expect(pane.cards()).toHaveText([new RegExp(THIRD)]);
    expect(await participant.code()).toBe(code);
  });

  await test.step("a reload restores chat and cards, and closes the calls that it cut off", async () => {
    await pane.toggle(THIRD);
    const held = model.script({ hold: "start" });
    await pane.send("And then?");
    await held.received;
    const batch = model.script({ hold: "start" });
    await pane.button("Suggest").click();
    await batch.received;
    await participant.saved();
    await page.reload();
    await expect(pane.box()).toBeVisible({ timeout: 120_000 });
    await expect(pane.messages()).toHaveText([
      /square numbers/,
      /list comprehension/,
      new RegExp(FIRST),
      /And then/,
      /interrupted/,
    ]);
    await expect(pane.cards()).toHaveText([/Why idea 3 helps/]);
    await pane.expectBatches("request shown", "request discarded interrupted");
  });

  await test.step("later prompts say what was accepted and deleted", async () => {
    await pane.button("Clear all").click();
    await expect(pane.cards()).toHaveCount(0);
    await pane.button("Suggest").click();
    await expect(pane.cards()).toHaveCount(3);
    const prompt = model.requests.at(-1)?.prompt;
    expect(prompt).toMatch(new RegExp(`accepted.*\\n+- Complete code: ${FIRST}\\n`, "i"));
    expect(prompt).toMatch(new RegExp(`deleted.*\\n+- Complete code: ${SECOND}\\n`, "i"));
    expect(prompt).toContain("And then?");
  });

  await test.step("the export says what was done", async () => {
    await participant.saved();
    const { table } = await exportPilot(app, pane.study);
    const kinds = (await table("interactions"))
      .map(({ kind }) => kind)
      .filter((kind) => !kind?.startsWith("preview"));
    expect(kinds.join(" ")).toBe(
      "request expand copy collapse expand copy message accept expand delete expand message request clear_all request",
    );
    expect((await table("suggestions")).slice(0, 3)).toMatchObject([
      { title: FIRST, copied: "true", preview_accepted: "true", accepted: "true", removed: "" },
      { title: SECOND, used: "false", removed: "deleted" },
      { title: THIRD, used: "false", removed: "cleared" },
    ]);
  });
});
