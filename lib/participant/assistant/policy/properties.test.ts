import fc from "fast-check";
import { expect, test } from "vitest";
import type { TimedEvent } from "@/lib/definitions/events/event";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { replay } from "@/lib/research/policy-eval/replay";
import { due, eventsFor, initialPolicy, nextDue, observe } from ".";
import { card, Page, runFinished } from "./page.fixture";

const ACTS = {
  key: (page: Page) => page.type("x"),
  erase: (page: Page) => page.type("", 12),
  block: (page: Page) => page.type("\ndef f(x):\n    return x\n"),
  comment: (page: Page) => page.type("\n# add up the prices\n"),
  select: (page: Page) => page.record({ type: "cursor_moved", offset: 0, length: 30 }),
  click: (page: Page) => page.record({ type: "cursor_moved", offset: 0, length: 0 }),
  run: (page: Page) => page.record({ type: "run_started", run: "r", cause: "run" }),
  raise: (page: Page) => page.record(runFinished("error")),
  pass: (page: Page) => page.record(runFinished("ok")),
  chat: (page: Page) => page.record({ type: "chat_typed" }),
  send: (page: Page) => page.record({ type: "chat_sent", message: "m", reply: "r", text: "?" }),
  reply: (page: Page) => page.record({ type: "chat_replied", message: "r", text: "", outcome: "ok" }),
  press: (page: Page) => page.record({ type: "suggest_pressed" }),
  expand: (page: Page) => page.record({ type: "suggestion_expanded", suggestion: page.lastCard() }),
  remove: (page: Page) => page.record({ type: "suggestion_deleted", suggestion: page.lastCard() }),
  preview: (page: Page) =>
    page.record({ type: "preview_requested", preview: "p", source: "message", sourceId: "r" }),
  close: (page: Page) =>
    page.record({ type: "preview_closed", preview: "p", outcome: "hidden", edited: false }),
  hide: (page: Page) => page.record({ type: "focus_changed", visible: false, focused: false }),
  show: (page: Page) => page.record({ type: "focus_changed", visible: true, focused: true }),
  pause: (page: Page) => page.record({ type: "suggestions_paused", paused: true }),
  resume: (page: Page) => page.record({ type: "suggestions_paused", paused: false }),
  reload: (page: Page) => page.record({ type: "snapshot", code: page.state.activity.code }),
};
type Act = keyof typeof ACTS;

// Acts that end a block come more often than those that start one, or most of a session would be blocked.
const act = fc.constantFrom<Act>(
  ...(Object.keys(ACTS) as Act[]),
  "key",
  "key",
  "reply",
  "reply",
  "close",
  "close",
  "show",
  "show",
  "resume",
);
const gap = fc
  .oneof(fc.integer({ min: 0, max: 30 }), fc.integer({ min: 0, max: 300 }))
  .map((tenths) => tenths / 10);
const activity = fc.array(fc.tuple(act, gap), { minLength: 20, maxLength: 50 });
const latency = fc.integer({ min: 0, max: 60 }).map((tenths) => tenths * 100);
const paperSettings = fc.record({ cooldownSeconds: fc.constantFrom(5, 20) });
const anySettings = fc.record({
  policy: fc.constantFrom("timer" as const, "situation-aware" as const),
  triggers: fc.subarray([...TRIGGERS], { minLength: 3 }),
  idleSeconds: fc.integer({ min: 2, max: 8 }),
  cooldownSeconds: fc.integer({ min: 1, max: 20 }),
  prefetch: fc.boolean(),
  shadow: fc.boolean(),
  backoff: fc.constantFrom(undefined, {}),
  budget: fc.option(fc.record({ count: fc.integer({ min: 1, max: 3 }), minutes: fc.constantFrom(0.5, 2) }), {
    nil: undefined,
    freq: 3,
  }),
  participantControl: fc.constant({ pause: true }),
  situation: fc.record({ interruptionCost: fc.constantFrom(0, 0.3), exploration: fc.constant(0.3) }),
});

function holds(
  settings: fc.Arbitrary<ConstructorParameters<typeof Page>[0]>,
  check: (page: Page, latencyMs: number) => void,
): void {
  const property = fc.property(settings, activity, latency, (chosen, acts, latencyMs) => {
    const page = new Page(chosen, latencyMs);
    for (const [name, seconds] of acts) ACTS[name](page).wait(seconds);
    check(page.settle(), latencyMs);
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
}

const isTyping = ({ type }: TimedEvent) => type === "edits" || type === "chat_typed" || type === "chat_sent";
const isShown = ({ type }: TimedEvent) => type === "batch_shown" || type === "batch_withheld";
const byPolicy = ({ type }: TimedEvent) => type === "decision" || type.startsWith("batch_");

function unaskedBatches({ log }: Page) {
  return log.flatMap((request, from) => {
    if (request.type !== "batch_requested" || request.trigger === "request") return [];
    const to = log.findIndex((event) => isShown(event) && "batch" in event && event.batch === request.batch);
    return { request, before: log.slice(0, from), meanwhile: log.slice(from, to), shown: log[to] };
  });
}

/** Whether the last of two kinds of event, since the page loaded, was the first kind. */
function stands(log: TimedEvent[], on: TimedEvent["type"], off: TimedEvent["type"]): boolean {
  return log.findLast(({ type }) => type === on || type === off || type === "snapshot")?.type === on;
}

function isBlocked(log: TimedEvent[]): boolean {
  const focus = log.findLast(({ type }) => type === "focus_changed" || type === "snapshot");
  const hidden = focus?.type === "focus_changed" && !focus.visible;
  return (
    hidden || stands(log, "chat_sent", "chat_replied") || stands(log, "preview_requested", "preview_closed")
  );
}

test("the paper's timer asks exactly when both the pause and the cooldown have passed", () => {
  const coolers = /^(?:batch_shown|chat_sent|chat_replied|suggestion_|preview_)/;
  holds(paperSettings, (page) => {
    const idleAt = (log: TimedEvent[]) => {
      const returned = log.findLast(
        (event, index) =>
          event.type === "focus_changed" &&
          event.visible &&
          isBlocked(
            log.slice(0, index).filter(({ type }) => type === "focus_changed" || type === "snapshot"),
          ),
      );
      const active = log.findLast(
        (event) => isTyping(event) || event.type === "snapshot" || event === returned,
      );
      const cooled = log.findLast(({ type }) => coolers.test(type))?.time ?? -Infinity;
      return Math.max((active?.time ?? 0) + 5000, cooled + page.state.settings.cooldownSeconds * 1000);
    };
    for (const { request, before } of unaskedBatches(page)) {
      if (request.trigger === "idle")
        expect(request.time).toBe(Math.max(idleAt(before), before.at(-1)?.time ?? 0));
    }
    if (!isBlocked(page.log) && !page.state.flight) expect(idleAt(page.log)).toBeGreaterThan(page.now);
  });
});

test("one request is in flight at most, and each ends once", () => {
  holds(anySettings, ({ log }) => {
    let flying: string | null = null;
    for (const event of log) {
      if (!("batch" in event) || event.type === "decision") continue;
      expect(flying).toBe(event.type === "batch_requested" ? null : event.batch);
      flying = event.type === "batch_requested" || event.type === "batch_arrived" ? event.batch : null;
    }
  });
});

test("no policy interrupts typing, a preview, a reply, a hidden tab or a paused participant", () => {
  holds(anySettings, (page) => {
    const { idleSeconds, settleSeconds } = page.state.settings;
    const quiet = {
      idle: idleSeconds,
      block: settleSeconds,
      comment: settleSeconds,
      selection: settleSeconds,
    };
    for (const { request, before, meanwhile, shown } of unaskedBatches(page)) {
      expect(isBlocked(before)).toBe(false);
      expect(before.findLast((event) => event.type === "suggestions_paused")?.paused).not.toBe(true);
      if (!shown) continue;
      expect(meanwhile.filter(isTyping)).toEqual([]);
      const pause = shown.time - (before.findLast(isTyping)?.time ?? -Infinity);
      expect(pause).toBeGreaterThanOrEqual((quiet[request.trigger as keyof typeof quiet] ?? 0) * 1000);
    }
  });
});

test("no policy exceeds its budget", () => {
  holds(anySettings, (page) => {
    const { count, minutes } = page.state.settings.budget ?? { count: Infinity, minutes: 0 };
    const times = unaskedBatches(page).flatMap(({ shown }) => shown?.time ?? []);
    for (const start of times) {
      expect(
        times.filter((time) => start <= time && time < start + minutes * 60_000).length,
      ).toBeLessThanOrEqual(count);
    }
  });
});

test("the same events and seed give the same decisions live and in replay", () => {
  holds(anySettings, (page, latencyMs) => {
    const { settings, seed } = page.state;
    const work = { person: seed, events: page.log.filter((event) => !byPolicy(event)), end: page.now };
    const replayed = replay(settings, work, {
      latencyMs,
      show: ({ batch }) =>
        settings.shadow ? null : [{ type: "batch_shown", batch, suggestions: [card(batch)] }],
    });
    const withoutCards = (event: TimedEvent) => ({ ...event, suggestions: [] });
    expect(replayed.map(withoutCards)).toEqual(page.log.filter(byPolicy).map(withoutCards));
  });
});

test("a page rebuilt from the stored log would make each logged request, however late its timer fired", () => {
  holds(anySettings, ({ log, state: live }) => {
    let state = initialPolicy(live.settings, live.seed);
    for (const event of JSON.parse(JSON.stringify(log)) as TimedEvent[]) {
      if (event.type === "batch_requested") {
        const { time, attempt: _attempt, showAt: _showAt, ...logged } = event;
        const step = due(state, time + 750);
        expect(step && eventsFor(step, event.batch)[0]).toMatchObject(logged);
        expect(nextDue(state)).toBeLessThanOrEqual(time);
      }
      state = observe(state, event);
    }
    expect(state).toEqual(live);
  });
});
