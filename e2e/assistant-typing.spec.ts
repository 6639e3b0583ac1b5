import type { Locator, Page } from "@playwright/test";
import { SLOW, test } from "./assistant.fixture";
import { exportPilot } from "./support/data";
import { MOCK } from "./support/model-replies";
import { expect } from "./support/test";

/** Types numbered words wherever the focus is, from before `meanwhile` starts until after it ends. */
async function typeThroughout(page: Page, meanwhile: () => Promise<void>): Promise<string> {
  const words: string[] = [];
  let ended = false;
  async function typeWord() {
    const word = ` w${words.length}`;
    words.push(word);
    await page.keyboard.type(word, { delay: 15 });
  }
  async function keepTyping() {
    while (!ended) await typeWord();
    await typeWord();
  }
  await typeWord();
  await Promise.all([keepTyping(), meanwhile().finally(() => (ended = true))]);
  return words.join("");
}

function question(title: string) {
  const evidence = [{ source: "code", quote: "sum(marks) / len(marks)" }];
  const insight = { type: "Design", title, explanation: "Bo has no marks.", draft: null, evidence };
  return JSON.stringify({ insight });
}

test("every character lands where it was aimed", async ({ pane, participant, page, model }) => {
  await pane.begin({
    chat: { seesCode: true },
    context: { goal: true },
    preview: true,
    suggestions: { ...SLOW, policy: "situation-aware", triggers: [], situation: { actions: ["question"] } },
  });
  const starter = await participant.code();
  const previewButton = pane.messages().nth(1).getByRole("button", { name: "Preview", exact: true });
  await pane.send("How do I square numbers?");
  await expect(previewButton).toBeVisible();

  /** Asks for a card and a reply, which the model holds back. The result lets them arrive. */
  async function ask(name: string) {
    const reply = model.script({
      purpose: "chat",
      text: `${"Words. ".repeat(50)}${name} reply`,
      hold: "start",
    });
    await pane.send(`About the ${name}`);
    await reply.received;
    const card = model.script({ purpose: "insight", text: question(`${name} card`), hold: "start" });
    await pane.button("Suggest").click();
    await card.received;
    return async () => {
      card.release();
      reply.release();
      await expect(pane.card(`${name} card`)).toHaveCount(1);
      await expect(pane.messages().last()).toContainText(`${name} reply`);
    };
  }

  async function askWithPreview(name: string, arrived: Locator) {
    const others = await ask(name);
    const preview = model.script({ purpose: "preview", hold: "start" });
    await previewButton.click();
    await preview.received;
    return async () => {
      await others();
      preview.release();
      await expect(arrived).toBeVisible();
    };
  }

  await test.step("in the editor, which a preview does not cover", async () => {
    const arrive = await askWithPreview("editor", pane.button("Show preview"));
    await participant.editor().press("ControlOrMeta+Home");
    for (const key of ["Enter", "ArrowUp", "#"]) await page.keyboard.press(key);
    const typed = await typeThroughout(page, arrive);
    await expect(pane.preview()).toHaveCount(0);
    expect(await participant.code()).toBe(`#${typed}\n${starter}`);
    await pane.button("Show preview").click();
  });

  await test.step("in the preview", async () => {
    const before = await participant.code();
    const arrive = await ask("diff");
    await pane.proposal().press("ControlOrMeta+Home");
    await page.keyboard.press("#");
    const typed = await typeThroughout(page, arrive);
    await participant.button("Accept changes").click();
    expect(await participant.code()).toBe(`#${typed}${before}${MOCK.mergedLine}\n`);
  });

  await pane.toggle("diff card");
  const answer = pane.root().getByLabel("Your answer");
  const boxes = { answer, goal: pane.root().getByLabel("What are you working on?"), chat: pane.box() };
  const written = new Map<Locator, string>();
  for (const [name, box] of Object.entries(boxes)) {
    await test.step(`in the ${name} box, which does not move`, async () => {
      const arrive = await askWithPreview(name, pane.preview().locator(".view-line").first());
      await box.click();
      const bottom = () => box.evaluate((element) => element.getBoundingClientRect().bottom);
      const before = await bottom();
      written.set(box, await typeThroughout(page, arrive));
      await expect(box).toHaveValue(written.get(box) ?? "");
      expect(await bottom()).toBe(before);
      await participant.button("Hide changes").click();
    });
  }

  await test.step("unsent text outlasts a closed card, Clear all and a reload", async () => {
    await pane.toggle("diff card");
    await pane.button("Clear all").click();
    await expect(pane.cards()).toHaveText([/diff card.*Unfinished/]);
    await participant.saved();
    await page.reload();
    await expect(pane.box()).toBeVisible({ timeout: 120_000 });
    await pane.toggle("diff card");
    for (const [box, text] of written) await expect(box).toHaveValue(text);
  });

  await test.step("and leaves the device when the task ends", async () => {
    const stored = () => page.evaluate(() => Object.keys(localStorage).filter((key) => /drafts/.test(key)));
    expect(await stored()).toHaveLength(3);
    await participant.skip();
    await expect(page.getByText("Task 2 of 2")).toBeVisible();
    expect(await stored()).toEqual([]);
  });
});

const LONG_TITLE = "Return None from averages when a student has no marks, so that the report still prints";

test("edits to a preview are kept, and the pane fits", async ({ pane, participant, page, model, app }) => {
  await pane.begin({ chat: { seesCode: true }, suggestions: SLOW, preview: true });
  const starter = await participant.code();
  const press = (title: string, name: string) =>
    pane.card(title).getByRole("button", { name, exact: true }).click();
  const block = (code: string) => `\`\`\`python\n${code}\n\`\`\``;
  const cards = [
    `1. **Fix error:** ${LONG_TITLE}\n${block("x = 1")}\n- A reason.`,
    `2. **Tidy:** Two blocks\nReplace this:\n${block("y = 1 + 1")}\nwith this:\n${block("y = 2")}`,
    `3. **Tests:** Short\n${block("z = 3")}\n- A reason.`,
  ];
  model.script({ text: cards.join("\n\n") });
  await pane.button("Suggest").click();

  await test.step("a long title wraps, and the chat has room, even at 200% zoom", async () => {
    const title = pane.card(LONG_TITLE).getByText(LONG_TITLE);
    expect(await title.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
    await page.setViewportSize({ width: 1100, height: 600 });
    await pane.toggle("Short");
    const chat = await pane.root().getByRole("region", { name: "Chat" }).boundingBox();
    expect(chat?.height).toBeGreaterThanOrEqual(235);
    await page.setViewportSize({ width: 640, height: 360 });
    for (const part of [pane.box(), pane.button("Suggest")]) await expect(part).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 1280, height: 720 });
  });

  await test.step("deleting a card cancels its preview", async () => {
    const held = model.script({ purpose: "preview", hold: "start" });
    await press("Short", "Preview");
    const request = await held.received;
    await press("Short", "Delete");
    await expect.poll(() => request.aborted).toBe(true);
    expect(await pane.events("preview_shown", "preview_closed")).toMatchObject([{ outcome: "cancelled" }]);
  });

  await test.step("edits outlast a look at another card", async () => {
    await pane.toggle(LONG_TITLE);
    await press(LONG_TITLE, "Preview");
    await pane.proposal().press("ControlOrMeta+Home");
    await page.keyboard.type("# one\n");
    await pane.toggle("Two blocks");
    await press("Two blocks", "Preview");
    await expect(pane.preview()).not.toContainText(/#\sone/);
    await expect(pane.preview()).toContainText(MOCK.mergedLine);
    await press(LONG_TITLE, "Preview");
    await expect(participant.button("Discard my edits")).toBeVisible();
  });

  await test.step("a reload keeps the edits, and the part of a reply that had come", async () => {
    model.script({ purpose: "chat", text: "First words. ".repeat(40), hold: "middle" });
    await pane.send("Go on");
    await expect(pane.messages().last()).toContainText("First words.");
    await pane.proposal().press("ControlOrMeta+Home");
    await page.keyboard.type("# two\n");
    await page.reload();
    await expect(pane.preview()).toBeVisible({ timeout: 120_000 });
    await expect(pane.messages()).toHaveText([/Go on/, /First words.*interrupted/s]);
    await participant.button("Accept changes").click();
    expect(await participant.code()).toBe(`# two\n# one\n${starter}${MOCK.mergedLine}\n`);
    expect(model.requests.filter(({ purpose }) => purpose === "preview")).toHaveLength(3);
  });

  await test.step("the export counts only what the participant pressed", async () => {
    await pane.button("Try again").click();
    await expect(pane.messages()).toHaveText([/Go on/, new RegExp(MOCK.chatText)]);
    await participant.saved();
    const { table } = await exportPilot(app, pane.study);
    const kinds = (await table("interactions")).map(({ kind }) => kind);
    const count = (kind: string) => kinds.filter((other) => other === kind).length;
    expect(["preview", "preview_accept", "message", "retry"].map(count)).toEqual([4, 1, 1, 1]);
  });
});
