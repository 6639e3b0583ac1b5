import type { Page } from "@playwright/test";
import { SLOW, test } from "./assistant.fixture";
import { MOCK } from "./support/model-replies";
import { expect, expectAccessible } from "./support/test";

/** A headless page is always in view. */
function setHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, hidden);
}

const idea = (title: string) => `1. **Latent bug:** ${title}\n- A reason.`;

test("a researcher tries a timed assistant", async ({ pane, participant, researcher: page, model, app }) => {
  const participantControl = { pause: true, frequency: true };
  await pane.addStudy({
    suggestions: { ...SLOW, participantControl, prefetch: true, prefetchAfterSeconds: 120 },
  });
  const opened = await page.request.post(`/api/admin/studies/${pane.study}/preview`, {
    data: { condition: "suggest-preview", task: "grade-book" },
    headers: { origin: app.url },
  });
  await page.goto((await opened.json()).url);
  await participant.start();
  const inspector = pane.root().getByRole("group", { name: "Timing" });
  await expect(inspector).toContainText(/Will ask the model in \d+ s, after a pause/);

  await test.step("cards come after a pause, moving nothing and taking no focus", async () => {
    const chat = pane.root().getByRole("region", { name: "Chat" });
    const before = await chat.boundingBox();
    await pane.pass(2);
    await expect(inspector).toContainText("Prefetching for a pause");
    await participant.type("# a");
    await pane.pass(5);
    await pane.expectBatches("idle discarded stale", "idle shown");
    await expect(pane.cards()).toHaveText([1, 2, 3].map((n) => `Complete code ${MOCK.suggestionTitle(n)}`));
    await expect(pane.root().locator("[aria-live=polite]")).toHaveText("3 new suggestions");
    await expect(participant.editor()).toBeFocused();
    expect(await chat.boundingBox()).toEqual(before);
    await inspector.locator("summary").click();
    await expect(inspector.getByRole("listitem")).toHaveText([/Showed 3/, /Asked/, /stale/, /Prefetched/]);
    await expectAccessible(page);
    await inspector.locator("summary").click();
  });

  await test.step("the page tells the assistant of a hidden tab, the controls and the shortcut", async () => {
    await setHidden(page, true);
    await expect(inspector).toContainText("The tab is hidden.");
    await setHidden(page, false);
    await pane.root().getByRole("radio", { name: "More" }).check();
    await pane.button("Pause").click();
    await expect(inspector).toContainText("The participant has paused suggestions.");
    await participant.editor().press("ControlOrMeta+Enter");
    await pane.expectBatches("request shown");
    expect(await participant.code()).toMatch(/# a$/);
    await pane.button("Resume").click();
    expect(await pane.events("frequency_set")).toMatchObject([{ frequency: "more" }]);
  });

  await test.step("a card that is open or under the pointer stays where it is", async () => {
    const [open, hovered] = [pane.card(MOCK.suggestionTitle(2)), pane.card(MOCK.suggestionTitle(3))];
    await pane.toggle(MOCK.suggestionTitle(2));
    await hovered.hover();
    const places = async () => [await open.boundingBox(), await hovered.boundingBox()];
    const before = await places();
    await participant.editor().focus();

    model.script({ text: `${idea("Newcomer")}\n\n${idea("Another").replace("1.", "2.")}` });
    await pane.pass(20);
    await pane.expectBatches("idle shown");
    await expect(pane.cards()).toHaveText([/Newcomer/, /idea 2/, /idea 3/, /Another/]);
    expect(await places()).toEqual(before);

    model.script({ status: 400 });
    await pane.pass(60);
    await pane.expectBatches("idle failed rejected");
    await expect(pane.cards()).toHaveText([/idea 2/, /idea 3/]);
    expect(await places()).toEqual(before);
    await expect(pane.suggestions().getByRole("status")).toBeEmpty();

    await page.mouse.move(0, 0);
    await expect(pane.cards()).toHaveText([/idea 2/]);
    expect(await open.boundingBox()).toEqual(before[0]);
  });

  await test.step("a failure is said only when the participant asked", async () => {
    model.script({ text: "I would rather talk about the weather." });
    await pane.button("Suggest").click();
    await pane.expectBatches("request failed unparsed");
    await expect(pane.suggestions().getByRole("status")).toContainText("could not answer");
  });
});
