import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ONE_FILE_TASKS } from "@/lib/definitions/tasks/bundled-tasks.fixture";
import { fenced } from "../fences";
import { suggestionMarkdown } from "../pane/situation";
import { parseCompletion } from "../replies/parse-completion";
import { parseInsight } from "../replies/parse-insight";
import { parsePreview } from "../replies/parse-preview";
import { parseSuggestions } from "../replies/parse-suggestions";
import { rehearseBatch, rehearseChat, rehearseCompletion, rehearseInsight, rehearsePreview } from "./answers";

const contextOf = (code: string, more = {}) => ({ code, chat: [], accepted: [], deleted: [], ...more });
const cardsFor = (context, options = {}) =>
  parseSuggestions(rehearseBatch(context, { count: 5, debugging: false, structured: false, ...options })) ??
  [];
const previewOf = (code: string, card) => parsePreview(rehearsePreview(code, suggestionMarkdown(card)), code);
const failing = (type: string, message: string, line: number) => ({
  run: { outcome: "error", output: [], error: { type, message, line } },
});

const PROGRAMS = ONE_FILE_TASKS.flatMap((task) =>
  ["starter", "solution"].map((file) => readFileSync(`tasks/${task}/${file}.py`, "utf8")),
);

test.each([
  [
    "prices = [1]\nprint(pricse)\n",
    failing("NameError", "name 'pricse' is not defined", 2),
    "prices = [1]\nprint(prices)\n",
  ],
  [
    "x = np.ones(3)\n",
    failing("NameError", "name 'np' is not defined", 1),
    "import numpy as np\n\nx = np.ones(3)\n",
  ],
  [
    "def f(x):\n    if x\n        return 1\n",
    failing("SyntaxError", "expected ':'", 2),
    "def f(x):\n    if x:\n        return 1\n",
  ],
  [
    "def mean(xs):\n    return sum(xs) / len(xs)\n",
    failing("ZeroDivisionError", "division by zero", 2),
    "def mean(xs):\n    return sum(xs) / len(xs) if len(xs) else 0\n",
  ],
])("its fix for %j merges into the code", (code, run, fixed) => {
  const [card] = cardsFor(contextOf(code, run), { debugging: true });
  expect(previewOf(code, card)).toEqual({ outcome: "ok", code: fixed });
});

test("a fix for a line that has gone since is nothing to merge", () => {
  const [card] = cardsFor(contextOf("if ready\n    go()\n", failing("SyntaxError", "expected ':'", 1)), {
    debugging: true,
  });
  expect(previewOf("x = 1\n", card)).toEqual({ outcome: "nothing_to_merge" });
});

test("on each bundled program it gives a full batch in both formats, and every card can be previewed", () => {
  for (const code of PROGRAMS) {
    const cards = cardsFor(contextOf(code));
    expect(cards).toHaveLength(5);
    expect(cardsFor(contextOf(code), { structured: true })).toEqual(cards);
    for (const card of cards)
      expect(previewOf(code, card).outcome).toBe(card.code ? "ok" : "nothing_to_merge");
  }
});

test("it does not repeat what was accepted or deleted", () => {
  const cards = cardsFor(contextOf(PROGRAMS[0]), { count: 2 });
  const next = cardsFor(contextOf(PROGRAMS[0], { accepted: [cards[0]], deleted: [cards[1]] }));
  expect(next.filter(({ title }) => cards.some((card) => card.title === title))).toEqual([]);
});

test("it knows no name from the bundled tasks", () => {
  const source = readdirSync("lib/participant/assistant/rehearsal")
    .filter((file) => !file.includes(".test."))
    .map((file) => readFileSync(`lib/participant/assistant/rehearsal/${file}`, "utf8"))
    .join();
  const names = PROGRAMS.join("\n").match(/(?<=def )[a-z]+_\w+|(?<=class )\w+/g) ?? [];
  expect(names.length).toBeGreaterThan(20);
  expect(names.filter((name) => new RegExp(`\\b${name}\\b`).test(source))).toEqual([]);
});

test("in chat it reads code that it is given or that is pasted, and otherwise says what it is", () => {
  const code = "def double(n):\n    return n * 2";
  const ask = (text: string, seen?: string) =>
    rehearseChat(contextOf(seen, { chat: [{ id: "m", role: "user", text }] }));
  expect(ask("What does double do?", code)).toContain("It returns `n * 2`");
  expect(ask(`What does double do?\n${fenced(code)}`)).toContain("It returns `n * 2`");
  expect(ask("Hello")).toContain("rehearsal model");
});

test("it completes a constructor", () => {
  const code = "class Point:\n    def __init__(self, x, y):\n        ";
  expect(parseCompletion(rehearseCompletion(contextOf(code)), code, code.length, 6)).toBe(
    "self.x = x\n        self.y = y",
  );
});

test("whatever half-typed code it is given, its batches and insights can be read, and its citations stand", () => {
  const halfTyped = fc
    .tuple(fc.constantFrom(...PROGRAMS), fc.nat(2000), fc.nat(200))
    .map(
      ([code, from, length]) => code.slice(0, from % code.length) + code.slice((from % code.length) + length),
    );
  fc.assert(
    fc.property(halfTyped, fc.constantFrom("notify", "question", "draft"), (code, action) => {
      const context = contextOf(code);
      expect(cardsFor(context)).toHaveLength(5);
      const insight = parseInsight(rehearseInsight(context, action), { id: "b", action, context });
      expect(insight).toMatchObject({ outcome: "ok", ungrounded: [] });
    }),
    { seed: 1, numRuns: 150 },
  );
});
