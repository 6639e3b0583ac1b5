import { describe, expect, test } from "vitest";
import type { RunResult } from "@/lib/base/python/run-result";
import { draftPasses, mergeKeepingBoth, rebaseProposal } from "./proposal";

describe("a proposal for code that has changed", () => {
  const base = "a = 1\n\nb = 2\n\nc = 3\n";
  const proposal = base.replace("c = 3", "c = 30");

  test("keeps both changes when they are apart", () => {
    const current = `import math\n${base.replace("a = 1", "a = 10")}`;
    expect(rebaseProposal({ base, proposal, current })).toBe("import math\na = 10\n\nb = 2\n\nc = 30\n");
  });

  test.each([
    ["changed", base.replace("c = 3", "c = 4")],
    ["deleted", base.replace("c = 3\n", "")],
  ])("is refused when its line was %s", (_how, current) => {
    expect(rebaseProposal({ base, proposal, current })).toBeNull();
  });

  test("keeps both versions of a line when the participant wrote both", () => {
    const current = base.replace("c = 3", "c = 4");
    expect(mergeKeepingBoth({ base, proposal, current })).toBe("a = 1\n\nb = 2\n\nc = 4\nc = 30\n");
  });

  test("adds nothing when the participant has made the same change", () => {
    expect(rebaseProposal({ base, proposal, current: proposal })).toBe(proposal);
  });
});

describe("a draft", () => {
  const ends = (outcome: RunResult["outcome"]) => ({ outcome, error: null });
  const raises = (type: string, message = "x", line = 1) => ({
    outcome: "error" as const,
    error: { type, message, line },
  });

  test.each([
    ["runs clean", raises("NameError"), ends("ok"), true],
    ["does not parse", ends("ok"), raises("SyntaxError"), false],
    ["still does not parse", raises("IndentationError"), raises("IndentationError"), false],
    ["adds an error", ends("ok"), raises("NameError"), false],
    ["adds an endless loop", ends("ok"), ends("time_limit"), false],
    ["raises something else", raises("NameError", "x"), raises("NameError", "y"), false],
    ["only moves the error that was there", raises("EOFError"), raises("EOFError", "x", 9), true],
    ["mends the syntax and uncovers an error", raises("SyntaxError"), raises("NameError"), true],
    ["could not be tried", ends("crashed"), ends("crashed"), false],
  ])("that %s", async (_what, before, after, passes) => {
    const run = async (code: string) => (code === "draft" ? after : before);
    expect(await draftPasses({ draft: "draft", base: "base" }, run)).toBe(passes);
  });
});
