import { describe, expect, test } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { clientEventSchema } from "@/lib/definitions/events/event";
import { initialPolicy, observe } from ".";
import { drawFor } from "./draw";
import { Page, runFinished } from "./page.fixture";

const SEEDS = process.env.FULL_TESTS ? 100 : 4;
const TRIGGERS = ["idle", "error", "success", "block"];

const randomised = (probability: number, more = {}, latencyMs = 1000, seed = "p1") =>
  new Page({ randomise: { probability }, ...more }, latencyMs, seed);
const moments = (page: Page) =>
  page
    .all("moment")
    .map(({ trigger, time, unavailable }) => [trigger, time / 1000, unavailable ?? []].flat().join(" "));

/** Work that takes no notice of the assistant. */
function work(page: Page, seed: number, steps = 60): Page {
  const random = seededRandom("work", seed);
  for (let step = 0; step < steps; step++) {
    const choice = random();
    if (choice < 0.6) page.type(`value_${step} = compute(${step})\n`);
    else if (choice < 0.85) page.record(runFinished(choice < 0.75 ? "error" : "ok"));
    else if (choice < 0.92) page.record({ type: "snapshot", code: page.state.activity.code });
    page.wait(Math.ceil(random() ** 2 * 150) / 10);
  }
  return page;
}

test("draws match their probability, and say nothing about the next draw", () => {
  const draws = Array.from({ length: 4000 }, (_, index) => drawFor(`p${index >> 6}`, "a", (index % 64) + 1));
  for (const probability of [0.1, 0.5, 0.8]) {
    const share = draws.filter((draw) => draw < probability).length / draws.length;
    expect(Math.abs(share - probability)).toBeLessThan(
      3 * Math.sqrt((probability * (1 - probability)) / 4000),
    );
  }
  const repeats = draws.slice(1).filter((draw, index) => draw < 0.5 === draws[index] < 0.5).length;
  expect(Math.abs(repeats / 3999 - 0.5)).toBeLessThan(3 * Math.sqrt(0.25 / 3999));
});

describe.each(["timer", "situation-aware"] as const)("under the %s policy", (policy) => {
  const settings = { policy, triggers: TRIGGERS, backoff: {}, budget: { count: 4, minutes: 2 } };

  test.each([false, true])("each draw replays from the log, across reloads (prefetch: %s)", (prefetch) => {
    const randomise = { probability: 0.4, byTrigger: { error: 0.7, success: 0 } };
    const page = work(new Page({ ...settings, prefetch, randomise }), 1, 150);
    const all = page.all("moment");
    expect(all.map(({ number }) => number)).toEqual(all.map((_, index) => index + 1));
    const drawn = all.filter(({ unavailable }) => !unavailable);
    expect(new Set(drawn.map(({ assigned }) => assigned)).size).toBe(2);
    for (const moment of drawn) {
      const probability = randomise.byTrigger[moment.trigger] ?? 0.4;
      const draw = drawFor("p1", "first", moment.number);
      expect(clientEventSchema.parse(moment)).toMatchObject({
        probability,
        draw,
        assigned: draw < probability,
      });
    }
    const spoken = drawn.filter(({ assigned }) => assigned).map(({ batch }) => batch);
    expect(spoken).toEqual(expect.arrayContaining(page.all("batch_shown").map(({ batch }) => batch)));
    expect(page.log.reduce(observe, initialPolicy(page.state.settings, "p1"))).toEqual(page.state);
  });

  test.each([false, true])("the moments are the same whatever is drawn (prefetch: %s)", (prefetch) => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const [silent, mixed, spoken] = [0, 0.5, 1].map((probability) => {
        const page = work(randomised(probability, { ...settings, prefetch }), seed);
        return page.all("moment").map(({ probability, assigned, batch, ...before }) => before);
      });
      expect(silent.length).toBeGreaterThan(10);
      expect(mixed).toEqual(silent);
      expect(spoken).toEqual(silent);
    }
  });
});

test("a silent moment asks nothing, and starts the cooldown, the back-off and the budget", () => {
  expect(moments(randomised(0).wait(50))).toEqual(["idle 5", "idle 25", "idle 45"]);
  expect(moments(randomised(0, { backoff: {} }).wait(150))).toEqual([
    "idle 5",
    "idle 25",
    "idle 65",
    "idle 145",
  ]);
  const page = randomised(0, { budget: { count: 1, minutes: 1 } }).wait(30);
  expect(moments(page.record(runFinished("error")).wait(40))).toEqual([
    "idle 5",
    "error 30 budget",
    "idle 65",
  ]);
  expect(page.requests()).toEqual([]);
});

test("a batch that is overtaken or fails stays assigned, and its moment's cooldown runs", () => {
  const page = randomised(1, {}, 3000).wait(6).type("x").wait(20);
  page.record({ type: "batch_failed", batch: "b2", cause: "timeout" }).wait(20);
  expect(page.discards()).toEqual(["stale"]);
  expect(moments(page)).toEqual(["idle 5", "idle 25", "idle 45"]);
  expect(page.all("moment").map(({ assigned, batch }) => assigned && batch)).toEqual(["b1", "b2", "b3"]);
});

test("a prefetch is made before the draw, and there is no moment if typing comes first", () => {
  const page = randomised(0, { prefetch: true }).wait(4).type("x").wait(6);
  expect(page.requests()).toEqual(["idle 1", "idle 5"]);
  expect(page.discards()).toEqual(["stale", "silent"]);
  expect([moments(page), page.shownAt()]).toEqual([["idle 9"], []]);

  const slow = randomised(1, { prefetch: true }, 7000).wait(10);
  expect([moments(slow), slow.shownAt()]).toEqual([["idle 5"], [8]]);
});

test("an agent's investigation outlasts typing only once its moment has been drawn", () => {
  const investigating = () =>
    randomised(1, { prefetch: true }, 10_000)
      .wait(2)
      .record({ type: "agent_started", turn: "b1", proactive: true });
  const early = investigating().type("x").wait(1);
  expect([moments(early), early.discards()]).toEqual([[], ["stale"]]);
  const late = investigating().wait(4).type("x").wait(10);
  expect([moments(late), late.shownAt()]).toEqual([["idle 5"], [11]]);
});

test("the situation is logged as it stood, and so is why the assistant could not speak", () => {
  const page = randomised(0, { triggers: ["error", "success"], participantControl: { pause: true } }, 5000);
  const run = (outcome: "ok" | "error") => page.record(runFinished(outcome)).wait(1);
  page.type("x").wait(2);
  run("error");
  run("ok");
  page.wait(30).record({ type: "suggest_pressed" }).wait(1);
  run("error").wait(30).record({ type: "focus_changed", visible: false, focused: false });
  run("ok").record({ type: "suggestions_paused", paused: true });
  run("error");
  expect(moments(page)).toEqual([
    "error 2",
    "success 3 cooldown",
    "error 35 busy",
    "success 66 hidden",
    "error 67 paused",
  ]);
  expect(page.all("moment").slice(0, 2)).toMatchObject([
    { hadError: true, pauseMs: 2000 },
    { hadError: false, probability: 0, assigned: false },
  ]);
  // Help that was asked for is neither drawn for nor cancelled.
  expect(page.shownAt()).toEqual([39]);
});

test("a condition that is not randomised logs no moments", () => {
  expect(work(new Page({ triggers: TRIGGERS }), 1).all("moment")).toEqual([]);
});
