import { SLOW, test } from "./assistant.fixture";
import { expect, expectAccessible } from "./support/test";

test("a randomised moment, from the page to the replay", async ({
  pane,
  participant,
  researcher: page,
  model,
  app,
}) => {
  const study = await app.addStudy("demo", {
    "conditions.suggest-preview": {
      assistant: { suggestions: { ...SLOW, randomise: { probability: 0, byTrigger: { error: 1 } } } },
      momentQuestion: { share: 1, delaySeconds: 120, showSeconds: 3600, maxPerPeriod: 1 },
    },
    "periods.0.minutes": 600,
  });
  await participant.begin(study);
  const question = participant.question("Would help have been useful just now?");

  await test.step("a silent moment changes nothing on the page, and calls no model", async () => {
    await expect(pane.suggestions()).toBeVisible();
    const watch = await page.evaluateHandle(() => {
      const changed: string[] = [];
      const observer = new MutationObserver((changes) => changed.push(...changes.map(({ type }) => type)));
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      for (const part of document.querySelectorAll(
        "aside, [aria-label=Output], main [aria-live]:not(.monaco-editor *)",
      ))
        observer.observe(part, everything);
      return changed;
    });
    await pane.pass(5);
    expect(await pane.events("moment")).toMatchObject([{ number: 1, trigger: "idle", assigned: false }]);
    expect([await watch.jsonValue(), model.requests]).toEqual([[], []]);
  });

  await test.step("the question comes without taking the focus, and a reload keeps it and draws nothing", async () => {
    await pane.pass(2);
    await expect(question).toBeVisible();
    await expect(participant.editor()).toBeFocused();
    await page.reload();
    await expect(participant.editor()).toBeFocused({ timeout: 60_000 });
    await expect(question).toBeVisible();
    await expectAccessible(page);
    await question.getByRole("button", { name: "Yes" }).click();
    await expect(question).toBeHidden();
    await expect(participant.editor()).toBeFocused();
    expect(await pane.events("moment", "moment_question_shown", "moment_question_answered")).toMatchObject([
      { number: 1 },
      { moment: 1 },
      { answer: "yes" },
    ]);
  });

  await test.step("a spoken moment shows its cards", async () => {
    await participant.run();
    await pane.expectBatches("error shown");
    expect((await pane.events("moment"))[1]).toMatchObject({ number: 2, hadError: true, assigned: true });
  });

  await test.step("the researcher scores the attempt's progress, and sees it in the replay", async () => {
    await participant.setCode("def averages(book):\n    return {name: None for name in book}\n");
    await participant.skip();
    const scoring = () => app.admin.json(`/api/admin/studies/${study}/progress-scores`);
    await expect.poll(scoring, { timeout: 120_000, intervals: [100] }).toMatchObject({ attempts: 1 });
    await page.goto(`/admin/studies/${study}/data`);
    await participant.button("Score progress").click();
    await expect(page.getByText("1 of 1 attempt scored.")).toBeVisible({ timeout: 120_000 });
    await page.goto(`/admin/studies/${study}/replay/${participant.id}-1`);
    await expect(page.getByText("0 of 4 tests passed")).toBeVisible();
    await expect(page.getByText(/Moment 1 \(idle\): stay silent/).first()).toBeVisible();
    await page.getByRole("slider", { name: "Moment" }).press("End");
    await expect(page.getByText("1 of 4 tests passed")).toBeVisible();
  });
});
