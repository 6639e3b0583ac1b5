import { describe, expect, test } from "vitest";
import { showBatch } from "../pane/show-batch";
import { explain } from ".";
import { card, Page, runFinished } from "./page.fixture";

const hidden = { type: "focus_changed", visible: false, focused: false } as const;
const visible = { type: "focus_changed", visible: true, focused: true } as const;
const sent = { type: "chat_sent", message: "m", reply: "r", text: "Why?" } as const;
const replied = { type: "chat_replied", message: "r", text: "So.", outcome: "ok" } as const;
const pressed = { type: "suggest_pressed" } as const;

describe("a timer", () => {
  test("asks 5 s after the last keystroke, then a cooldown after each batch shown", () => {
    expect(new Page().wait(2).type("a").wait(50).requests()).toEqual(["idle 7", "idle 28", "idle 49"]);
  });

  test("waits out a cooldown after an interaction with a card", () => {
    const page = new Page().wait(16).record({ type: "suggestion_expanded", suggestion: "b1" }).wait(25);
    expect(page.requests()).toEqual(["idle 5", "idle 36"]);
  });

  test("is silent while a reply is awaited, and for a cooldown after it", () => {
    expect(new Page().record(sent).wait(40).record(replied).wait(25).requests()).toEqual(["idle 60"]);
  });

  test("holds debugging help until an open preview closes", () => {
    const page = new Page().record({
      type: "preview_requested",
      preview: "p",
      source: "message",
      sourceId: "r",
    });
    page.record(runFinished("error")).wait(30);
    page.record({ type: "preview_closed", preview: "p", outcome: "hidden", edited: false }).wait(1);
    expect(page.requests()).toEqual(["error 30"]);
  });

  test("gives up a batch when the tab is hidden, and starts a new pause on return", () => {
    const page = new Page().wait(5.5).record(hidden).wait(60).record(visible).wait(6);
    expect(page.discards()).toEqual(["hidden"]);
    expect(page.requests()).toEqual(["idle 5", "idle 70.5"]);
  });

  test.each([
    ["error", true],
    ["time_limit", true],
    ["stopped", false],
    ["ok", false],
    ["crashed", false],
  ] as const)("in the cooldown, a run that ends as %s triggers at once: %s", (outcome, triggers) => {
    const page = new Page().wait(8).type("a").record(runFinished(outcome)).wait(1);
    expect(page.requests()).toEqual(triggers ? ["idle 5", "error 8"] : ["idle 5"]);
  });

  test("lets someone who typed during the run pause before it offers a fix", () => {
    const page = new Page().record({ type: "run_started", run: "r", cause: "run" }).wait(1).type("a").wait(1);
    expect(page.record(runFinished("error")).wait(5).requests()).toEqual(["error 6"]);
  });

  test("does not ask again at once after a failure", () => {
    const page = new Page().wait(5.5).record({ type: "batch_failed", batch: "b1", cause: "network" });
    expect(page.wait(21).requests()).toEqual(["idle 5", "idle 25.5"]);
  });

  test("forgets a request, reply and hidden tab that a reload cut off, but not the cooldown", () => {
    const page = new Page().record(pressed).wait(0.5).record(sent, hidden).wait(0.2);
    page.record({ type: "snapshot", code: "" }).wait(21);
    expect(page.discards()).toEqual(["interrupted"]);
    expect(page.requests()).toEqual(["request 0", "idle 20.5"]);
  });

  test("discards even a requested batch when the next task opens", () => {
    const page = new Page().record(pressed).wait(0.5);
    page.attempt = "second";
    expect(page.record({ type: "snapshot", code: "" }).wait(2).discards()).toEqual(["attempt_closed"]);
  });
});

describe("while a request is in flight", () => {
  const starts = {
    idle: (page: Page) => page.wait(5.1),
    error: (page: Page) => page.record(runFinished("error")).wait(0.1),
    request: (page: Page) => page.record(pressed).wait(0.1),
  };
  const acts = {
    types: (page: Page) => page.type("a"),
    chats: (page: Page) => page.record({ type: "chat_typed" }),
    raises: (page: Page) => page.record(runFinished("error")),
    presses: (page: Page) => page.record(pressed),
  };
  test.each([
    ["idle", "types", ["stale"], undefined],
    ["idle", "chats", ["stale"], undefined],
    ["idle", "raises", ["replaced"], "error"],
    ["idle", "presses", ["replaced"], "request"],
    ["error", "types", ["stale"], undefined],
    ["error", "chats", ["stale"], undefined],
    ["error", "raises", ["replaced"], "error"],
    ["error", "presses", ["replaced"], "request"],
    ["request", "types", [], "request"],
    ["request", "chats", [], "request"],
    ["request", "raises", ["replaced"], "error"],
    ["request", "presses", [], "request"],
  ] as const)("%s, and the participant %s", (start, act, discards, inFlight) => {
    const page = acts[act](starts[start](new Page())).settle();
    expect(page.discards()).toEqual(discards);
    expect(page.state.flight?.trigger).toBe(inFlight);
    expect(page.wait(3).shownAt()).toHaveLength(inFlight ? 1 : 0);
  });
});

describe("other triggers", () => {
  const triggers = ["success", "block", "comment", "selection"] as const;
  const after = (act: (page: Page) => Page) =>
    act(new Page({ triggers: [...triggers] }))
      .wait(10)
      .requests();

  test.each([
    ["def f(x):\n    return x\n", ["block 2"]],
    ["for x in xs:\n    y = x\n    print(y)", ["block 2"]],
    ["x = 1\n", []],
    ["x = 1\nif x:\n    ", []],
    ["x = 1\ny = f(x,\n", []],
    ["x = 1\ny = 2\nz = x +", []],
    ["# sort by date\n", ["comment 2"]],
    ["# sort by da", []],
  ])("typing %j", (text, requests) => {
    expect(after((page) => [...text].reduce((typing, key) => typing.type(key), page))).toEqual(requests);
  });

  test("a clean run counts, but not the one that Submit makes", () => {
    const run = (cause: "run" | "submit") =>
      after((page) => page.record({ type: "run_started", run: "r", cause }, runFinished("ok")));
    expect([run("run"), run("submit")]).toEqual([["success 0"], []]);
  });

  test("a selection counts if it is held", () => {
    const select = (page: Page, length: number) => page.record({ type: "cursor_moved", offset: 0, length });
    expect(after((page) => select(page, 40))).toEqual(["selection 2"]);
    expect(after((page) => select(select(page, 40).wait(1), 0))).toEqual([]);
  });

  test("a cue in the cooldown is let go", () => {
    expect(
      after((page) => page.record(runFinished("ok")).wait(5).record(runFinished("ok")).wait(30)),
    ).toEqual(["success 0"]);
  });
});

describe("settings", () => {
  test("back-off doubles the cooldown up to its limit, until a card is opened", () => {
    const page = new Page({ cooldownSeconds: 10, backoff: { maxSeconds: 30 } }, 0).wait(100);
    expect(page.shownAt()).toEqual([5, 15, 35, 65, 95]);
    expect(
      page.record({ type: "suggestion_expanded", suggestion: "b5" }).wait(21).shownAt().slice(5),
    ).toEqual([110, 120]);
  });

  test("a spent budget silences errors, with a reason, but not the Suggest button", () => {
    const page = new Page({ budget: { count: 1, minutes: 1 } }, 0)
      .wait(10)
      .record(runFinished("error"))
      .wait(1);
    expect(page.record(pressed).wait(60).requests()).toEqual(["idle 5", "request 11", "idle 65"]);
    expect(page.all("decision")).toMatchObject([
      { action: "silence", reasons: ["Against: the budget is spent"] },
    ]);
  });

  test("a partly withheld batch still spends the budget", () => {
    const page = new Page({ budget: { count: 1, minutes: 1 } }).wait(5.5);
    const arrived = [{ suggestion: card("x"), withheld: "ungrounded" as const }, { suggestion: card("y") }];
    page.record(...showBatch("b1", arrived, { policy: page.state, rows: [] }));
    expect(page.wait(61).requests()).toEqual(["idle 5", "idle 65.5"]);
  });

  test("pausing and frequency work only where the condition offers them", () => {
    const use = (page: Page) =>
      page
        .record({ type: "frequency_set", frequency: "less" }, { type: "suggestions_paused", paused: true })
        .record(runFinished("error"))
        .wait(10)
        .record({ type: "suggestions_paused", paused: false })
        .wait(50)
        .requests();
    expect(use(new Page({ participantControl: { pause: true, frequency: true } }))).toEqual([
      "idle 15",
      "idle 56",
    ]);
    expect(use(new Page())).toEqual(["error 0", "idle 21", "idle 42"]);
  });

  test("a shadow keeps the times of the real thing", () => {
    const requests = (shadow: boolean) =>
      new Page({ shadow, budget: { count: 2, minutes: 1 } }).wait(90).requests();
    expect(requests(true)).toEqual(["idle 5", "idle 26", "idle 66", "idle 87"]);
    expect(requests(false)).toEqual(requests(true));
  });

  test("prefetch takes a 3 s model out of the wait", () => {
    expect(new Page({}, 3000).wait(9).shownAt()).toEqual([8]);
    const page = new Page({ prefetch: true }, 3000).wait(30);
    expect(page.requests()).toEqual(["idle 1", "idle 21"]);
    expect(page.shownAt()).toEqual([5, 25]);
  });

  test("a prefetched batch that has arrived is still discarded by typing or a click on a card", () => {
    const page = new Page({ prefetch: true }).wait(4).type("a").wait(23);
    page.record({ type: "suggestion_expanded", suggestion: page.lastCard() }).wait(21);
    expect(page.discards()).toEqual(["stale", "stale"]);
    expect(page.shownAt()).toEqual([9, 47]);
  });
});

test("explain says what the policy is waiting for", () => {
  const page = new Page().wait(2);
  const summary = () => explain(page.state, page.now).summary;
  expect(summary()).toBe("Will ask the model in 3 s, after a pause.");
  page.wait(3.5);
  expect(summary()).toBe("Asking the model, after a pause.");
  page.wait(2.5).record(hidden);
  expect(explain(page.state, page.now)).toEqual({
    summary: "The tab is hidden.",
    details: ["The cooldown ends in 18 s."],
  });
});
