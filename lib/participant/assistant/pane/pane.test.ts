import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import { canPreview } from "../markdown";
import { cardsIn, expiry, oldestShownAt, replacement } from "./cards";
import { answerId, emptyPane, foldPane, messageToRetry, reducePane } from "./pane";
import { codeBefore, paneSituation, suggestionMarkdown } from "./situation";

const card = (id: string) => ({
  id,
  type: "Tests",
  title: `Idea ${id}`,
  code: null,
  explanation: "Why.",
  evidence: [],
});
const shown = (...ids: string[]): ClientEvent => ({
  type: "batch_shown",
  batch: "b",
  suggestions: ids.map(card),
});
const at = (time: number, event: ClientEvent, attempt = "a"): TimedEvent => ({ ...event, time, attempt });
const fold = (...events: ClientEvent[]) =>
  foldPane(
    "a",
    events.map((event, time) => at(time, event)),
  );
const sent: ClientEvent = { type: "chat_sent", message: "m", text: "Why?", reply: "r" };
const replied: ClientEvent = { type: "chat_replied", message: "r", text: "Because.", outcome: "ok" };

describe("chat", () => {
  test("waits for a reply from the message until it ends", () => {
    expect(fold(sent).awaitedReply).toBe("r");
    expect(fold(sent, replied)).toMatchObject({
      awaitedReply: null,
      messages: [{ text: "Why?" }, { text: "Because." }],
    });
  });

  test("shows a reply once when two pages both close it", () => {
    expect(fold(sent, replied, { ...replied, text: "", outcome: "interrupted" })).toEqual(
      fold(sent, replied),
    );
  });

  test("holds one copy of a question, however often it is tried again", () => {
    const failed = (message: string): ClientEvent => ({ ...replied, message, text: "Be", outcome: "cut" });
    const retried = (reply: string): ClientEvent => ({ type: "chat_retried", message: "m", reply });
    expect(messageToRetry(fold(sent, failed("r")))).toBe("m");
    expect(messageToRetry(fold(sent, replied))).toBeUndefined();
    const pane = fold(sent, failed("r"), retried("r2"), failed("r2"), retried("r3"));
    expect(pane.awaitedReply).toBe("r3");
    expect(paneSituation(pane).chat).toEqual([{ id: "m", role: "user", text: "Why?" }]);
  });

  test("starts afresh at a new attempt, but stays paused", () => {
    const before = [sent, replied, shown("1"), { type: "suggestions_paused", paused: true } as const];
    const pane = foldPane(
      "next",
      before.map((event) => at(0, event)),
    );
    expect(pane).toEqual({ ...emptyPane("next"), paused: true });
  });

  test("shows the answer to a question once, whether or not it is sent on", () => {
    const answered: ClientEvent = { type: "question_answered", suggestion: "1", text: "Yes" };
    const alone = fold(shown("1"), answered);
    expect(alone.messages.map(({ kind }) => kind)).toEqual(["suggestion", "sent"]);
    const sentOn = fold(shown("1"), answered, { ...sent, message: answerId("1"), text: "Yes" });
    expect(sentOn.messages).toEqual(alone.messages);
  });

  test("tells the model what was accepted and deleted, and leaves out replies that never came", () => {
    const pane = fold(
      sent,
      { ...replied, text: "", outcome: "timeout" },
      shown("1", "2"),
      { type: "suggestion_accepted", suggestion: "1" },
      { type: "suggestion_deleted", suggestion: "2" },
    );
    expect(paneSituation(pane)).toEqual({
      chat: [
        { id: "m", role: "user", text: "Why?" },
        { id: "1", role: "assistant", text: "Tests: Idea 1\n\nWhy." },
      ],
      accepted: [{ type: "Tests", title: "Idea 1" }],
      deleted: [{ type: "Tests", title: "Idea 2" }],
    });
  });

  test("fences a card's code so that backticks inside it cannot end the block", () => {
    expect(suggestionMarkdown({ ...card("1"), code: 'doc = "```"' })).toContain(
      '````python\ndoc = "```"\n````',
    );
  });
});

describe("cards", () => {
  test.each([
    ["request", "timeout"],
    ["idle", null],
    ["error", null],
  ] as const)("a failed %s batch is explained with %s", (trigger, emptyBatch) => {
    const pane = fold(
      { type: "batch_requested", batch: "b", trigger },
      { type: "batch_failed", batch: "b", cause: "timeout" },
    );
    expect(pane).toMatchObject({ awaitedBatch: null, emptyBatch });
  });

  test("only untouched cards that nothing holds expire, each at its own time", () => {
    const { rows } = fold(
      shown("read", "held", "old"),
      shown("new"),
      { type: "suggestion_expanded", suggestion: "read" },
      { type: "suggestion_collapsed", suggestion: "read" },
    );
    expect(expiry(rows, -1)).toBeNull();
    expect(expiry(rows, 0, ["held"])).toMatchObject({ suggestions: ["old"], placesKept: true });
    expect(expiry(rows, 1)).toMatchObject({ suggestions: ["held", "old", "new"], placesKept: false });
    expect(oldestShownAt(rows, ["held", "old"])).toBe(1);
  });

  test("a card that is open or held keeps its place through any batch or expiry", () => {
    const step = fc.record({
      kind: fc.constantFrom("replace", "append", "expire", "toggle"),
      count: fc.integer({ min: 1, max: 5 }),
      pointer: fc.nat(8),
    });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
        let pane = emptyPane("a");
        for (const [time, { kind, count, pointer }] of steps.entries()) {
          const record = (event: ClientEvent | null) => {
            if (event) pane = reducePane(pane, at(time, event));
          };
          const before = pane.rows;
          const pointed = before[pointer];
          const held = [pointed?.suggestion.id ?? null];
          if (kind === "toggle" && pointed) {
            const type = pointed.open ? "suggestion_collapsed" : "suggestion_expanded";
            record({ type, suggestion: pointed.suggestion.id });
            continue;
          }
          const ids = Array.from({ length: count }, (_, index) => `${time}-${index}`);
          if (kind === "replace") record(replacement(before, held));
          record(kind === "expire" ? expiry(before, time - count, held) : shown(...ids));
          for (const [place, row] of before.entries()) {
            if (row && (row.open || row === pointed)) expect(pane.rows[place]).toBe(row);
          }
          const present = cardsIn(pane.rows).map(({ suggestion }) => suggestion.id);
          if (kind !== "expire") expect(present.filter((id) => ids.includes(id))).toEqual(ids);
        }
      }),
      { seed: 1 },
    );
  });
});

describe("previews", () => {
  const source = { source: "suggestion", sourceId: "1" } as const;
  const requested: ClientEvent = { type: "preview_requested", preview: "p", ...source };

  test("one that is ready has no code to show until it is opened", () => {
    expect(fold(requested, { type: "preview_ready", preview: "p" }).preview).toMatchObject({
      ready: true,
      code: null,
    });
  });

  test.each([
    ["hidden", "mine", 1],
    ["interrupted", "mine", 1],
    ["accepted", "mine", 0],
    ["hidden", "proposed", 0],
  ] as const)("one that is %s with the text '%s' leaves %i to restore", (outcome, code, count) => {
    const { keptPreviews } = fold(
      requested,
      { type: "preview_shown", preview: "p", code: "proposed" },
      { type: "preview_edited", preview: "p", code },
      { type: "preview_closed", preview: "p", outcome, edited: code === "mine" },
    );
    expect(keptPreviews.map(({ edited }) => edited)).toEqual(Array(count).fill("mine"));
  });

  test.each([
    ["no code", {}, true, false],
    ["code", { code: "x = 1" }, true, true],
    ["code in its explanation", { explanation: "Use:\n```python\nx = 1\n```" }, true, true],
    ["code, in a condition without previews", { code: "x = 1" }, false, false],
    ["a draft, in a condition without previews", { draft: "x = 1" }, false, true],
  ])("a card with %s", (_name, fields, preview, offered) => {
    expect(canPreview({ ...card("1"), ...fields }, { preview })).toBe(offered);
  });
});

test("codeBefore gives the code at a point of the log, and the opening code before that", () => {
  const typed = (text: string): ClientEvent => ({
    type: "edits",
    origin: "typed",
    checksum: 0,
    steps: [[0, [0, 0, text]]],
  });
  const events = [
    at(0, { type: "snapshot", code: "other" }, "earlier"),
    at(1, { type: "snapshot", code: "x" }),
    at(2, typed("a")),
    at(3, typed("b")),
  ];
  expect([0, 2, 3].map((until) => codeBefore(events, "a", ({ time }) => time > until))).toEqual([
    "x",
    "ax",
    "bax",
  ]);
});
