import { test } from "./assistant.fixture";
import { MOCK } from "./support/model-replies";
import { expect, expectAccessible } from "./support/test";

const HOSTILE = [
  `<img src="x" onerror="window.hacked = true"> <script>window.hacked = true</script>`,
  "![a picture](/leak.png) and [a link](javascript:window.hacked=true)",
  "```html\n</code></pre><b>bold</b>\n```",
].join("\n\n");

test("chat", async ({ pane, participant, page, model }) => {
  await pane.begin({});
  const reply = pane.messages().last();
  const lastOutcome = async () => (await pane.events("chat_replied")).at(-1)?.outcome;
  await expect(pane.suggestions()).toHaveCount(0);

  await test.step("a reply streams in while fast typing mid-file stays exact", async () => {
    const steps = Array.from({ length: 30 }, (_, n) => `Step ${n + 1}.\n\n\`\`\`python\nx = ${n}\n\`\`\``);
    const held = model.script({ text: steps.join("\n\n"), hold: "middle" });
    await pane.send("Walk me through it");
    await expect(reply).toContainText("Step 1.");
    await expect(reply).not.toContainText("Step 30.");
    expect((await held.received).prompt).not.toContain("def averages");

    const lines = (await participant.code()).split("\n");
    await participant.editor().focus();
    for (const key of ["ControlOrMeta+Home", "ArrowDown", "End"]) await page.keyboard.press(key);
    await page.keyboard.type("  # the quick brown fox");
    held.release();
    await page.keyboard.type(" jumps over the lazy dog, and then over it again");
    await expect(reply.getByText("Step 30.")).toBeInViewport();
    lines[1] += "  # the quick brown fox jumps over the lazy dog, and then over it again";
    expect(await participant.code()).toBe(lines.join("\n"));
    await expect(participant.editor()).toBeFocused();
  });

  await test.step("Clear makes the model forget", async () => {
    await pane.button("Clear").click();
    await pane.send("How do I square numbers?");
    await expect(reply.locator("pre")).toHaveText(MOCK.chatCode);
    await expect(pane.messages()).toHaveCount(2);
    expect(model.requests.at(-1)?.prompt).not.toContain("Walk me through it");
    await expect(reply.locator(".hljs-keyword").first()).toHaveText("for");
    await expect(pane.button("Preview")).toHaveCount(0);
  });

  await test.step("a paste is traced to a copy button or a selection", async () => {
    const paste = async () => {
      await participant.type("");
      await page.keyboard.press("ControlOrMeta+V");
    };
    await pane.button("Copy").click();
    await paste();
    await reply.getByText(MOCK.chatText).click({ clickCount: 3 });
    await page.keyboard.press("ControlOrMeta+C");
    await paste();
    await participant.paste("from_elsewhere = 1");
    const pasted = (await pane.events("edits"))
      .filter(({ origin }) => origin !== "typed")
      .flatMap(({ origin, steps }) => steps.map(([, change]) => `${origin}: ${change?.[2].trim()}`));
    expect(pasted).toEqual([
      `assistant_paste: ${MOCK.chatCode}`,
      `assistant_paste: ${MOCK.chatText}`,
      "paste: from_elsewhere = 1",
    ]);
    expect((await pane.events("code_copied")).map(({ source }) => source)).toEqual(["message", "message"]);
  });

  await test.step("hostile Markdown stays text", async () => {
    model.script({ text: HOSTILE });
    await pane.send("<b>Hello</b>");
    await expect(reply.locator("pre")).toHaveText("</code></pre><b>bold</b>");
    await expect(reply).toContainText("<script>window.hacked = true</script>");
    await expect(pane.messages().nth(-2)).toContainText("<b>Hello</b>");
    await expect(pane.messages().locator("img, script, a, b")).toHaveCount(0);
    expect(await page.evaluate(() => "hacked" in window)).toBe(false);
  });

  await test.step("a reply can be ended, and what came is kept", async () => {
    const held = model.script({ text: "First words. ".repeat(40), hold: "middle" });
    await pane.send("Go on");
    await expect(reply).toContainText("First words.");
    await pane.button("End the reply").click();
    await expect(reply).toContainText(/First words.*You stopped this reply/s);
    expect(await lastOutcome()).toBe("cancelled");
    const request = await held.received;
    await expect.poll(() => request.aborted).toBe(true);
  });

  await test.step("each failure is said and logged, and asking again works", async () => {
    model.script({ text: "Half of it. ".repeat(40), cut: true });
    await pane.send("One more");
    await expect(reply).toContainText("The reply was cut short.");
    expect(await lastOutcome()).toBe("cut");

    model.script({ status: 401 });
    await pane.button("Try again").click();
    await expect(reply).toContainText("The assistant could not answer.");
    expect(await lastOutcome()).toBe("unauthorised");
    await expectAccessible(page);

    await page.route("**/api/assistant/chat", (route) => route.abort(), { times: 1 });
    await pane.button("Try again").click();
    await expect(reply).toContainText("No connection.");
    await participant.setCode("print(6 * 7)");
    expect(await participant.run()).toContain("42");

    await pane.button("Try again").click();
    await expect(reply).toContainText(MOCK.chatText);
    await expect(pane.messages().filter({ hasText: "One more" })).toHaveCount(1);
    expect(model.requests.at(-1)?.prompt.match(/One more/g)).toHaveLength(1);
  });

  await test.step("the next task starts with an empty chat", async () => {
    await participant.skip();
    await expect(page.getByText("Task 2 of 2")).toBeVisible();
    await expect(pane.box()).toBeVisible();
    await expect(pane.messages()).toHaveCount(0);
  });
});
