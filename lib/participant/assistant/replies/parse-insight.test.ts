import { expect, test } from "vitest";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { parseInsight } from "./parse-insight";

const code = "def mean(xs):\n    total = sum(xs)\n    return total / len(xs)\n\ntotal = sum(xs)\n";
const context = {
  code,
  chat: [{ id: "m1", role: "user" as const, text: "It fails on an empty list" }],
  accepted: [],
  deleted: [],
  run: {
    outcome: "error" as const,
    error: null,
    output: [{ channel: "stderr" as const, text: "ZeroDivisionError: division by zero" }],
  },
};

function parse(claim: object, action: Action = "notify", more = {}) {
  const reply = JSON.stringify({ insight: { title: "Empty input", explanation: "It divides.", ...claim } });
  return parseInsight(`Here:\n${reply}`, { id: "b-1", action, context: { ...context, ...more } });
}

test("citations are found whatever their spacing, get our line numbers, and are dropped if invented", () => {
  const evidence = [
    { source: "code", quote: "total=sum(xs) return total/len(xs)", startLine: 40 },
    { source: "code", quote: "return statistics.mean(xs)" },
    { source: "traceback", quote: "division by zero" },
    { source: "message", quote: "an empty list" },
  ];
  expect(parse({ evidence })).toHaveProperty("suggestions.0.evidence", [
    { source: "code", quote: "total = sum(xs)\n    return total / len(xs)", startLine: 2, endLine: 3 },
    { source: "traceback", quote: "division by zero" },
    { source: "message", message: "m1", quote: "an empty list" },
  ]);
});

test("of two places, the one nearer the cursor is cited", () => {
  const claim = { evidence: [{ source: "code", quote: "total = sum(xs)" }] };
  expect(parse(claim)).toHaveProperty("suggestions.0.evidence.0.startLine", 2);
  expect(parse(claim, "notify", { cursor: { offset: code.length } })).toHaveProperty(
    "suggestions.0.evidence.0.startLine",
    5,
  );
});

test.each([
  ["no citation", []],
  ["an invented one", [{ source: "code", quote: "import numpy" }]],
  ["one too short to mean anything", [{ source: "code", quote: "xs" }]],
  ["one from another source", [{ source: "traceback", quote: "def mean(xs):" }]],
])("an insight with %s is ungrounded", (_name, evidence) => {
  expect(parse({ evidence })).toMatchObject({
    suggestions: [],
    ungrounded: [{ title: "Empty input", evidence }],
  });
});

test("a draft must be the whole file, and comes only when it was asked for", () => {
  const evidence = [{ source: "code", quote: "len(xs)" }];
  const draft = code.replace("len(xs)", "max(1, len(xs))");
  expect(parse({ evidence, draft }, "draft")).toHaveProperty("suggestions.0.draft", draft);
  expect(parse({ evidence, draft })).not.toHaveProperty("suggestions.0.draft");
  for (const part of [null, "return 0", code])
    expect(parse({ evidence, draft: part }, "draft")).toEqual({ outcome: "unparsed" });
});

test("silence is an answer, and prose is not", () => {
  const read = (reply: string) => parseInsight(reply, { id: "b-1", action: "notify", context });
  expect(read('{"insight": null}')).toEqual({ outcome: "ok", suggestions: [], ungrounded: [] });
  expect(read("Looks fine to me")).toEqual({ outcome: "unparsed" });
});
