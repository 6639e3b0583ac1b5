import fc from "fast-check";
import { expect, test } from "vitest";
import { cardsIn } from "@/lib/participant/assistant/pane/cards";
import { card, OPENED_AT, ScriptedPage } from "@/lib/research/authorship/page.fixture";
import { momentInLink, replayPath } from "./link";
import { buildReplay, play } from "./replay";

const STARTER = "x = 0\n";
const open = () => new ScriptedPage().open(STARTER);

function replayOf(events, { handedIn = null, closedAt = null } = {}) {
  return buildReplay({
    attempt: { id: "a", openedAt: OPENED_AT, closedAt },
    task: { starter: STARTER },
    handedIn,
    events,
  });
}

test("the frame at any moment has the code as it was then", () => {
  const edit = fc.tuple(fc.nat(500), fc.nat(3), fc.string({ unit: "grapheme", maxLength: 3 }), fc.nat(2000));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 250, size: "max" }), (edits) => {
      const page = open();
      const history = edits.map(([from, deleted, text, pause]) => {
        const offset = from % (page.code.length + 1);
        const before = page.code;
        page.wait(pause).edit("typed", [offset, Math.min(deleted, before.length - offset), text]);
        return { at: page.time - OPENED_AT, before, after: page.code };
      });
      const replay = replayOf(page.events, { handedIn: page.code, closedAt: page.time + 50 });
      expect(replay.frameAt(replay.duration).code).toBe(page.code);
      for (const { at, before, after } of history) {
        expect([replay.frameAt(at - 1).code, replay.frameAt(at).code]).toEqual([before, after]);
      }
    }),
    { seed: 3, numRuns: 25 },
  );
});

test("the last frame is the code handed in, even when edits were lost", () => {
  const page = open().type("a").wait(10).type("b").wait(10).type("c");
  const events = page.events.filter(({ seq }) => seq !== 2);
  const replay = replayOf(events, { handedIn: page.code, closedAt: page.time });
  expect(replay.intact).toBe(false);
  expect(replay.frameAt(replay.duration).code).toBe(`${STARTER}abc`);
});

test("the last frame is the code handed in, even when the page's clock ran ahead", () => {
  const page = open().type("abc");
  const replay = replayOf(page.events, { handedIn: page.code, closedAt: page.time - 150 });
  expect([replay.intact, replay.frameAt(replay.duration).code]).toEqual([true, page.code]);
});

test("an attempt that no page opened shows the starter", () => {
  const replay = replayOf([]);
  expect([replay.duration, replay.frameAt(0).code]).toEqual([0, STARTER]);
});

test("cards, chat and output come and go as they did, and each leaves a mark", () => {
  const page = open()
    .show("b1", card("s1"), card("s2"))
    .wait(1000)
    .log({ type: "suggestion_accepted", suggestion: "s1" })
    .chat("m1", "Why?", "Because.")
    .run("r1", "boom", { type: "KeyError", message: "k", line: 1 });
  const replay = replayOf(page.events);
  const seen = (at) => {
    const { pane, running, lastRun } = replay.frameAt(at);
    const cards = cardsIn(pane.rows).map(({ suggestion }) => suggestion.id);
    return [cards, pane.messages.map(({ id }) => id), running, lastRun?.outcome];
  };
  expect([999, 1000, 2000, 3000, 3200].map(seen)).toEqual([
    [[], [], false, undefined],
    [["s1", "s2"], [], false, undefined],
    [["s2"], ["s1", "m1"], false, undefined],
    [["s2"], ["s1", "m1", "m1-reply"], true, undefined],
    [["s2"], ["s1", "m1", "m1-reply"], false, "error"],
  ]);
  expect(replay.moments.map(({ at, text }) => `${at} ${text}`)).toEqual([
    "1000 2 suggestions appeared",
    "2000 Accepted “Title of s1”",
    "2000 Wrote “Why?”",
    "3000 The assistant replied",
    "3200 A run raised KeyError",
  ]);
});

test("a reload ends a run and brings the last output back, as the workspace does", () => {
  const first = open().run("r1", "done").log({ type: "run_started", run: "r2", cause: "run" });
  const second = new ScriptedPage(OPENED_AT + 5000, 2).open(STARTER);
  expect(replayOf([...first.events, ...second.events]).frameAt(5000)).toMatchObject({
    running: false,
    lastRun: { output: [{ text: "done" }] },
  });
});

test("idle skipping shortens a long pause and misses no change", () => {
  const replay = replayOf(open().type("a").wait(600_000).type("b").wait(600_000).type("c").events);
  const codes = new Set();
  let ticks = 0;
  for (let at = 0; at < replay.duration; ticks++) {
    at = play(replay, at, 50, true);
    codes.add(replay.frameAt(at).code.slice(STARTER.length));
  }
  expect([...codes]).toEqual(["", "a", "ab", "abc"]);
  expect(ticks * 50).toBeLessThan(5000);
  expect(play(replay, 10_000, 50, false)).toBe(10_050);
});

test("a link names its moment to the millisecond", () => {
  fc.assert(
    fc.property(fc.nat(36_000_000), (at) => {
      expect(momentInLink(new URL(replayPath("s", "a", at), "http://localhost").searchParams.get("t"))).toBe(
        at,
      );
    }),
    { seed: 4 },
  );
  expect(["1:05", "65s", " 65 ", "soon", "-3", ""].map(momentInLink)).toEqual([
    65_000, 65_000, 65_000, 0, 0, 0,
  ]);
});
