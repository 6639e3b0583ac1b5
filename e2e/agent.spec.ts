import { shopStudy } from "@/lib/definitions/study/server/study.fixture";
import { CART, shopFiles } from "@/lib/definitions/tasks/project.fixture";
import { MINUTE, SLOW, test } from "./assistant.fixture";
import { exportPilot } from "./support/data";
import { expect, expectAccessible } from "./support/test";
import type { ScriptedCall } from "./support/tool-protocols";

const FIX_CART: ScriptedCall = ["edit", { path: "shop/cart.py", old: "None", new: "sum(prices)" }];
const FIX_TAX: ScriptedCall = ["edit", { path: "shop/tax.py", old: "0.2", new: "0.5" }];
const AGENTS = {
  each: { agent: { approval: "each", plan: true } },
  end: { agent: { approval: "end", show: "summary" } },
  none: { agent: { approval: "none", show: "cursor" } },
  proactive: { agent: { initiative: "proactive", anchored: true }, suggestions: SLOW, preview: true },
};

test("an agent in each approval mode, and one that starts unasked", async ({
  pane,
  participant,
  app,
  model,
  researcher: page,
}) => {
  const names = Object.keys(AGENTS);
  const design = {
    conditions: Object.fromEntries(Object.entries(AGENTS).map(([name, assistant]) => [name, { assistant }])),
    arms: { only: { conditions: names, order: "fixed" } },
    periods: names.map(() => ({ minutes: 600, tasks: ["shop"] })),
    "tasks.skipAfterMinutes": 0,
    "limits.callsPerParticipant": 200,
  };
  const study = await app.addPilot(await shopStudy(design, { shop: shopFiles() }));
  await participant.begin(study);
  const step = (...calls: ScriptedCall[]) => model.script({ purpose: "agent", calls });
  const say = (text: string) => model.script({ purpose: "agent", text });
  const change = (path: string) => pane.root().getByRole("region", { name: `Change to ${path}` });
  const open = (file: string) =>
    page.getByRole("region", { name: "Files" }).getByTitle(file, { exact: true }).click();
  const codeOf = (file: string) => open(file).then(() => participant.code());
  const next = () => participant.skip().then(() => participant.start());

  await test.step("each edit: a plan comes first, a change outlasts a reload, and the participant's edit wins", async () => {
    step(["test", {}], ["read", { path: "tests/test_cart.py" }]);
    say("1. Fix `total`.\n2. Fix the rate.");
    await pane.send("Make the tests pass.");
    await expect(pane.root().getByRole("region", { name: "Plan" })).toBeVisible({ timeout: 120_000 });
    const results = model.requests.at(-1)?.body.messages.slice(-2);
    expect(results).toMatchObject([
      { content: expect.stringContaining("1 passed, 1 failed.") },
      { content: "There is no file or folder tests/test_cart.py." },
    ]);
    step(FIX_CART);
    await pane.button("Approve the plan").dblclick();
    await expect(change("shop/cart.py")).toContainText("return sum(prices)");
    await expectAccessible(page);
    await page.reload();
    await pane.button("Accept").click();
    expect(await codeOf("shop/cart.py")).toBe(CART);

    say("1. Fix the rate.");
    step(FIX_TAX);
    await pane.send("Now the tax.");
    await pane.button("Approve the plan").click();
    await expect(change("shop/tax.py")).toBeVisible();
    await open("shop/tax.py");
    await page.keyboard.press("End");
    await page.keyboard.type("5");
    say("I left the rate to you.");
    await pane.button("Accept").click();
    await expect(change("shop/tax.py")).toContainText("your version stays");
    await expect(pane.messages().last()).toContainText("I left the rate to you.");
    expect(await participant.code()).toContain("RATE = 0.25\n");
  });

  await next();
  await test.step("at the end: it tests its copy, and its changes are taken one by one", async () => {
    step(FIX_CART, FIX_TAX, ["test", {}]);
    const last = say("Both are fixed.");
    await pane.send("Fix everything.");
    expect((await last.received).body.messages.at(-1)?.content).toContain("2 passed, 0 failed.");
    await expect(pane.button("Accept all")).toBeVisible();
    await expect(pane.root()).not.toContainText("Ran the tests");
    expect(await codeOf("shop/cart.py")).toContain("None");
    await page.keyboard.press("ControlOrMeta+End");
    await expect.poll(async () => (await pane.events("cursor_moved")).at(-1)?.offset).toBe(35);
    const moves = await pane.events("cursor_moved");
    await change("shop/tax.py").getByRole("button", { name: "Reject" }).click();
    await pane.button("Accept").click();
    // The change pushed the cursor along, which is no work of the participant's.
    await pane.pass(1);
    expect(await pane.events("cursor_moved")).toEqual(moves);
    expect([await participant.code(), await codeOf("shop/tax.py")]).toEqual([
      CART,
      expect.stringContaining("0.2"),
    ]);
  });

  await next();
  await test.step("with no approval: typing goes on through its edits, and it is steered, stopped and undone", async () => {
    await open("shop/cart.py");
    const held = model.script({
      purpose: "agent",
      calls: [FIX_CART, ["edit", { path: "new.py", old: "", new: "a = 1\n" }]],
      hold: "start",
    });
    const afterwards = model.script({ purpose: "agent", hold: "start" });
    await pane.send("Fix the cart.");
    await held.received;
    await pane.send("Keep it short.");
    await participant.type("# my ");
    held.release();
    await page.keyboard.type("own note", { delay: 30 });
    expect((await afterwards.received).body.messages.at(-1)?.content).toBe("Keep it short.");
    expect(await participant.code()).toBe(`${CART}# my own note`);
    await expect(pane.button("Clear")).toBeDisabled();
    await pane.button("Working in new.py").click();
    await expect(page.locator(".line-note")).toHaveText("Agent");
    await pane.button("Stop the agent").click();
    await pane.button("Undo these changes").click();
    await expect(page.getByTitle("new.py", { exact: true })).toHaveCount(0);
    expect(await codeOf("shop/cart.py")).toBe("def total(prices):\n    return None\n# my own note");
  });

  await next();
  await test.step("unasked: it tests a draft on a copy, and its message sits beside the line", async () => {
    await open("shop/cart.py");
    step(FIX_CART, ["test", {}]);
    const evidence = [{ source: "code", quote: "return None" }];
    say(
      JSON.stringify({
        insight: { type: "Bug", title: "total returns nothing", explanation: "It never adds.", evidence },
      }),
    );
    await pane.pass(6);
    await page.locator(".line-note-link", { hasText: "total returns nothing" }).click({ timeout: 120_000 });
    expect(await participant.code()).toContain("None");
    await pane
      .card("total returns nothing")
      .getByRole("button", { name: /Preview|draft/ })
      .click();
    await pane
      .preview()
      .getByRole("button", { name: /^Accept/ })
      .click();
    expect(await participant.code()).toBe(CART);
    await participant.advanceClock(MINUTE);
    await participant.skip();
  });

  const attempts = await (await exportPilot(app, study)).table("attempts");
  const fixed = String("sum(prices)".length);
  expect(attempts).toMatchObject(
    [
      {
        agent_turns: "2",
        agent_changes_accepted: "1",
        agent_conflicts: "1",
        chars_agent: fixed,
        chars_typed: "1",
      },
      { agent_steps: "3", agent_changes_accepted: "1", agent_changes_rejected: "1", chars_agent: fixed },
      {
        agent_interruptions: "2",
        chars_agent: "0",
        chars_typed: String("# my own note".length),
        chars_unknown: "0",
      },
      { agent_turns: "0", agent_proactive_turns: "1", chars_agent: fixed },
    ].map((row) => ({ ...row, runs: "0", log_intact: "true" })),
  );

  await page.goto(`/admin/studies/${study}/replay/${attempts[0]?.attempt_id}`);
  await page
    .getByRole("button", { name: /Accepted a change to shop\/cart\.py/ })
    .first()
    .click();
  await expect(page.getByRole("region", { name: "Change to shop/cart.py" })).toContainText("Applied");
});
