import { readFileSync } from "node:fs";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import type { EventLine } from "@/lib/research/export/event-line";
import { exportGraded, exportPilot } from "./support/data";
import { MOCK } from "./support/model-replies";
import { ParticipantPage } from "./support/participant";
import { expect, test } from "./support/test";

const CHAT_ONLY = {
  "conditions.suggest-preview.assistant": { chat: { seesCode: true } },
  "periods.0.minutes": 60,
};
const HOUR_MS = 3_600_000;

/** The code of the first attempt, once each page's events are seen to be there exactly once. */
function storedCode(events: EventLine[]) {
  const fromPages = events.filter(({ stream }) => stream > 0);
  for (const stream of new Set(fromPages.map((event) => event.stream))) {
    const numbers = fromPages.filter((event) => event.stream === stream).map(({ seq }) => seq);
    expect(numbers).toEqual([...numbers.keys()]);
  }
  const attempt = fromPages.find(({ type }) => type === "snapshot")?.attempt;
  return rebuildCode(fromPages.filter((event) => event.attempt === attempt));
}

test("work survives a reload, going offline, a closed tab and a server that is killed", async ({
  page,
  context,
  participant,
  app,
}) => {
  const study = await app.addStudy("demo", CHAT_ONLY);
  await participant.begin(study);
  await participant.setCode("print('one')\n");
  await participant.run();
  await page.getByLabel("Message", { exact: true }).fill("Squares?");
  await page.keyboard.press("Enter");
  await expect(page.getByText(MOCK.chatCode)).toBeVisible();
  await participant.advanceClock(HOUR_MS / 2);

  await test.step("a reload in mid-word", async () => {
    await participant.type("# two");
    await page.reload();
    await expect(participant.editor()).toBeFocused();
    expect(await participant.code()).toBe("print('one')\n# two");
    await expect(page.getByText(MOCK.chatCode)).toBeVisible();
    await expect(participant.region("Output")).toContainText("one");
    await expect(page.getByRole("timer")).toHaveText(/^2\d:\d\d$/);
  });

  await test.step("a server that is killed and comes back", async () => {
    await participant.run();
    await app.kill();
    await participant.type(" three");
    await expect(page.getByText("Offline: saved on this device")).toBeVisible();
    await app.restart();
    await participant.saved();
  });

  await context.setOffline(true);
  await participant.type("\nprint(4)");
  expect(await participant.run()).toBe("one\n4\n");
  await participant.type(" # five");
  await page.close();
  await context.setOffline(false);

  const again = new ParticipantPage(await context.newPage(), app);
  await again.page.goto(`/s/${study}`);
  await expect(again.editor()).toBeFocused();
  const code = "print('one')\n# two three\nprint(4) # five";
  expect(await again.code()).toBe(code);
  await again.saved();
  const { events } = await exportPilot(app, study);
  expect(storedCode(events)).toMatchObject({ code, intact: true });
  expect(events.filter(({ type }) => type === "run_finished")).toHaveLength(3);
});

test("another device takes over by the resume link, and the first still delivers what it holds", async ({
  page,
  context,
  browser,
  participant,
  app,
}) => {
  const study = await app.addStudy("demo", CHAT_ONLY);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await participant.begin(study);
  await participant.setCode("# first");
  await participant.button("Options").click();
  await participant.button("Copy resume link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  await participant.saved();
  await context.setOffline(true);
  await participant.type(" held back");

  const device = await browser.newContext();
  const second = new ParticipantPage(await device.newPage(), app);
  // From the study's own page, the link differs only after the #.
  await second.page.goto(link.replace(/#.*/, ""));
  await second.button("I agree to take part").waitFor();
  await second.page.goto(link);
  await expect(second.editor()).toBeFocused();
  expect(second.page.url()).not.toContain("resume");
  await second.type(" and second");
  await second.saved();
  await device.close();

  await context.setOffline(false);
  await expect(page.getByText("this one is read-only")).toBeVisible();
  await participant.type("!");
  expect(await participant.code()).toBe("# first held back");
  await expect(participant.button("Submit")).toBeDisabled();
  await participant.saved();
  const { events } = await exportPilot(app, study);
  expect(storedCode(events).code).toBe("# first and second");
  expect(storedCode(events.filter(({ stream }) => stream === 1)).code).toBe("# first held back");
});

test("with a wrong clock, no storage and a poor network, the deadline holds and the score does not suffer", async ({
  page,
  context,
  participant,
  app,
}) => {
  const study = await app.addStudy("demo", CHAT_ONLY);
  await page.clock.install({ time: new Date("2001-01-01") });
  await page.addInitScript(() => {
    // The fake clock drops measurements, and the editor reads its own back.
    performance.getEntriesByName = () => [{ duration: 0 } as PerformanceEntry];
    indexedDB.open = () => {
      throw new DOMException("Storage is blocked", "SecurityError");
    };
  });
  await participant.begin(study);
  await expect(page.getByRole("timer")).toHaveText(/^(60:00|5\d:\d\d)$/);
  await participant.saved();

  await context.setOffline(true);
  const solution = readFileSync("tasks/grade-book/solution.py", "utf8");
  await participant.setCode(solution);
  await expect(page.getByText("Offline: keep this tab open")).toBeVisible();
  await app.admin.send(`/api/admin/participants/${participant.id}/clock`, { body: { advanceMs: HOUR_MS } });
  await page.clock.fastForward(HOUR_MS);
  await expect(page.getByText("Time is up")).toBeVisible();
  await participant.type("# too late");
  expect(await participant.code()).toBe(solution);

  // The page learns that the period is over, and from then on its uploads fail.
  let uploads = true;
  await page.route("**/api/events", (route) => (uploads ? route.continue() : route.abort()));
  await page.route("**/api/session", (route) => {
    uploads = false;
    return route.continue();
  });
  await context.setOffline(false);
  await expect(page.getByText("Your work has not reached the server yet")).toBeVisible();
  await expect(page.getByLabel("Completion code")).toHaveCount(0);
  await page.unrouteAll();
  await expect(page.getByLabel("Completion code")).toBeVisible();

  await app.admin.send(`/api/admin/participants/${participant.id}/clock`, { body: { advanceMs: 60_000 } });
  await expect(async () => {
    const [first, second] = await (await exportGraded(app, study)).table("attempts");
    expect(first).toMatchObject({
      status: "timed_out",
      grade_reason: "late",
      tests_passed: first?.tests_total,
    });
    expect(Number(first?.first_tests_passed)).toBeLessThan(Number(first?.tests_total));
    expect(Number(first?.late_events)).toBeGreaterThan(0);
    expect(second).toMatchObject({ status: "not_reached", tests_passed: "" });
  }).toPass({ timeout: 120_000 });
  const { events } = await exportPilot(app, study);
  expect(storedCode(events).code).toBe(solution);
  expect(events.filter(({ type }) => type === "storage_unavailable")).toMatchObject([
    { cause: "Storage is blocked" },
  ]);
});
