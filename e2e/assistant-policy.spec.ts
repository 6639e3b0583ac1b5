import { SLOW, test } from "./assistant.fixture";
import { exportPilot } from "./support/data";
import { MOCK } from "./support/model-replies";
import { expect, expectAccessible } from "./support/test";

const DIVISION = "sum(marks) / len(marks)";

function insight(title: string, more: object = {}) {
  const claim = { type: "Fix error", title, explanation: "Bo has no marks.", draft: null };
  const evidence = [{ source: "code", quote: DIVISION }];
  return { purpose: "insight", text: JSON.stringify({ insight: { ...claim, evidence, ...more } }) };
}

test("the situation-aware assistant", async ({ pane, participant, page, model, app }) => {
  // These weights leave nothing to how fast the test happens to run.
  const situation = {
    exploration: 0,
    learning: "frozen",
    stallWeight: 0,
    struggleWeight: 0,
    reconsiderSeconds: 3600,
  };
  await pane.begin({
    chat: { seesCode: true },
    context: { goal: true },
    suggestions: {
      ...SLOW,
      policy: "situation-aware",
      triggers: ["idle", "error", "selection"],
      participantControl: { pause: true, frequency: true },
      situation,
    },
  });
  const starter = await participant.code();
  const cite = (name: RegExp) => pane.root().getByRole("button", { name }).click();

  await test.step("stays silent in a plain pause, and logs why", async () => {
    await pane.root().getByLabel("What are you working on?").fill("Averaging the marks");
    await pane.pass(5);
    expect(await pane.events("decision")).toMatchObject([
      {
        trigger: "idle",
        action: "silence",
        reasons: expect.arrayContaining(["Against: any interruption (0.3)"]),
      },
    ]);
    expect(model.requests).toEqual([]);
  });

  await test.step("notifies of an error, with citations that are checked and can be followed", async () => {
    const evidence = [
      { source: "code", quote: DIVISION },
      { source: "code", quote: "a line that nobody wrote" },
      { source: "traceback", quote: "ZeroDivisionError" },
    ];
    model.script(insight("An empty list divides by zero", { evidence }));
    await participant.run();
    await pane.expectBatches("error shown");
    expect(model.requests[0]?.prompt).toContain("Averaging the marks");
    await pane.toggle("An empty list");
    await expect(pane.root().getByRole("list", { name: "Based on" }).getByRole("button")).toHaveCount(2);

    const mark = participant.region("Output").locator("mark");
    await cite(/^The error/);
    await expect(mark).toHaveText("ZeroDivisionError");
    await cite(/^Line 4/);
    await expect(mark).toHaveCount(0);
    const top = async (selector: string, hasText = "") =>
      (await page.locator(selector, { hasText }).boundingBox())?.y;
    expect(await top(".cited-lines")).toBe(await top(".view-line", "sum(marks)"));
    await pane.button("Delete").click();
  });

  await test.step("withholds a draft that does not parse or adds an error", async () => {
    for (const fault of ["sum(marks) / / len(marks)", "total(marks) / len(marks)"]) {
      model.script(insight("A faulty draft", { draft: starter.replace(DIVISION, fault) }));
      await participant.run();
      await pane.expectBatches("error withheld draft_failed");
    }
    await expect(pane.cards()).toHaveCount(0);
  });

  await test.step("drafts a fix, which is previewed with no further call", async () => {
    const draft = starter.replace(DIVISION, `${DIVISION} if marks else None`);
    model.script(insight("Give None for no marks", { draft }));
    await participant.run();
    await pane.expectBatches("error shown");
    await pane.toggle("Give None");
    await pane.button("Preview").click();
    await participant.button("Accept changes").click();
    expect(await participant.code()).toBe(draft);
    expect(model.requests.map(({ purpose }) => purpose)).toEqual(Array(4).fill("insight"));
    await pane.button("Clear all").click();
  });

  await test.step("withholds what has no evidence, but repeats a deleted card on request", async () => {
    model.script(insight("Made up", { evidence: [{ source: "code", quote: "import antigravity" }] }));
    await pane.button("Suggest").click();
    await pane.expectBatches("request withheld ungrounded");
    await expect(pane.suggestions().getByRole("status")).toHaveText("Nothing to add right now.");
    model.script(insight("An empty list divides by zero"));
    await pane.button("Suggest").click();
    await pane.expectBatches("request shown");
  });

  await test.step("asks about a selection, and takes the answer in place", async () => {
    await pane.send("What about ties?");
    await expect(pane.messages().last()).toContainText(MOCK.chatCode);
    await expect(pane.button("Send")).toBeVisible();
    await pane.pass(20);
    model.script(insight("Who wins a tie?", { evidence: [{ source: "message", quote: "about ties" }] }));
    await participant.editor().press("ControlOrMeta+A");
    await expect.poll(async () => (await pane.events("cursor_moved")).at(-1)?.length).toBeGreaterThan(100);
    await pane.pass(2);
    await pane.expectBatches("selection shown");
    await pane.toggle("Who wins");
    await cite(/^The chat/);
    await expect(pane.messages().first()).toHaveAttribute("aria-current", "true");
    await expectAccessible(page);

    await pane.root().getByLabel("Your answer").fill("The first by name");
    await page.keyboard.press("Enter");
    await expect(pane.messages()).toHaveText([/ties/, /squares/, /Who wins/, /first by name/, /squares/]);
    expect(model.requests.at(-1)?.prompt).toMatch(/Who wins a tie.*The first by name/s);
  });

  await test.step("the export and the report cover it", async () => {
    await pane.root().getByRole("radio", { name: "Less" }).check();
    await pane.button("Pause").click();
    await expect(pane.suggestions()).toContainText("Suggestions are paused.");
    await participant.skip();
    await expect(page.getByText("Task 2 of 2")).toBeVisible();
    await expect(pane.button("Resume")).toBeVisible();

    const { table, folder } = await exportPilot(app, pane.study);
    const cards = await table("suggestions");
    expect(cards.map((card) => `${card.action} ${card.withheld_reason || card.used}`)).toEqual([
      "notify false",
      "draft draft_failed",
      "draft draft_failed",
      "draft true",
      "question ungrounded",
      "question false",
      "question true",
    ]);
    const report = JSON.parse((await app.cli("analyze", folder, "--json")).stdout);
    expect(report.decisions.conditions).toMatchObject([
      { actions: { notify: 1, question: 3, draft: 3, silence: 2 } },
    ]);
    expect(report.pauses.conditions).toMatchObject([{ pauses: 1, frequencyChanges: 1 }]);
  });
});

test("autocomplete, beside a shadow that shows nothing", async ({ pane, participant, page, model, app }) => {
  await pane.begin({
    autocomplete: { idleSeconds: 60 },
    suggestions: { ...SLOW, shadow: true, triggers: ["error"] },
  });
  const ghost = page.locator(".ghost-text-decoration, .ghost-text").first();
  const offer = async (typed: string) => {
    await participant.type(typed);
    await pane.pass(1);
    await expect(ghost).toBeVisible();
  };

  await test.step("the shadow asks and logs", async () => {
    await participant.run();
    await pane.expectBatches("error withheld shadow");
    await expect(pane.suggestions()).toHaveCount(0);
    await expect(page.getByText(MOCK.debugTitle)).toHaveCount(0);
  });

  await test.step("Tab takes ghost text; Escape and typing reject it", async () => {
    await participant.setCode("# start\n");
    await offer("a = ");
    expect(await participant.code()).toBe("# start\na = ");
    await page.keyboard.press("Tab");
    await expect.poll(() => participant.code()).toBe(`# start\na = ${MOCK.completion}`);

    await offer("\nb = ");
    await page.keyboard.press("Escape");
    await expect(ghost).toBeHidden();
    await offer("1 + ");
    await page.keyboard.type("c");
    await expect(ghost).toBeHidden();
  });

  await test.step("several lines are taken whole, even from the start of a line", async () => {
    model.script({ text: "```python\n    first()\n    second()\n```" });
    await participant.setCode("def f():\n# here");
    await page.keyboard.press("Shift+Home");
    await page.keyboard.press("Backspace");
    await offer("");
    await page.keyboard.press("Tab");
    await expect.poll(() => participant.code()).toBe("def f():\n    first()\n    second()");
  });

  await test.step("the export and the report cover it", async () => {
    expect((await pane.events("edits")).filter(({ origin }) => origin === "autocomplete")).toHaveLength(2);
    await participant.skip();
    const { table, folder } = await exportPilot(app, pane.study);
    const outcomes = (await table("completions")).map(({ outcome }) => outcome);
    expect(outcomes).toEqual(["accepted", "rejected", "rejected", "accepted"]);
    const report = JSON.parse((await app.cli("analyze", folder, "--json")).stdout);
    expect(report.autocomplete.conditions).toMatchObject([{ rejected: 2, inFinalCode: 1 }]);
  });
});
