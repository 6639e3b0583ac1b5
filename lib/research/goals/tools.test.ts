import { describe, expect, it } from "vitest";
import { checkEvidence } from "./evidence";
import { runTool } from "./tools";

const tree = new Map([
  ["README.md", { text: "Total of a list\n" }],
  ["src/sum.py", { text: "def total(items):\n    result = 1\n\n    return result\n" }],
  ["src/long.js", { text: `${"x".repeat(50_000)}\n`.repeat(15) }],
]);
const run = (request, limit = 500) => runTool(tree, { line: 1, ...request }, limit);

describe("the tools", () => {
  it("list, search and read, with source files first", () => {
    expect(run({ tool: "list", path: "." })).toBe(
      "Files in the repository:\nsrc/sum.py\nsrc/long.js\nREADME.md",
    );
    expect(run({ tool: "search", text: "TOTAL" })).toBe(
      '2 of 2 lines that contain "TOTAL":\nsrc/sum.py:1: def total(items):\nREADME.md:1: Total of a list',
    );
    expect(run({ tool: "read", path: "./src//sum.py", line: 4 })).toBe(
      "src/sum.py, lines 4 to 4 of 4:\n    return result",
    );
  });

  it("keep results short, and say how much there is", () => {
    expect(run({ tool: "read", path: "src/long.js" })).toMatch(
      /^src\/long.js, lines 1 to 2 of 15:(\nx{200}…){2}$/,
    );
    expect(run({ tool: "search", text: "xx" })).toMatch(/^2 of 15 lines/);
  });

  it("say why there is nothing to show", () => {
    expect(run({ tool: "read", path: "src/sum.py", line: 9 })).toBe("src/sum.py has only 4 lines.");
    expect(run({ tool: "read", path: "src/none.py" })).toBe("There is no file or folder src/none.py.");
    expect(run({ tool: "search", text: ".*" })).toBe('No line contains ".*".');
  });

  it.each(["../notes.txt", "src/../../notes.txt", "/notes.txt", "C:\\notes.txt", "..\\notes.txt"])(
    "refuse %s",
    (path) => {
      expect(run({ tool: "read", path })).toMatch(/is outside the repository/);
      expect(run({ tool: "list", path })).toMatch(/is outside the repository/);
    },
  );
});

describe("evidence", () => {
  it("is placed on its lines whatever its spacing", () => {
    expect(checkEvidence(tree, { path: "src/sum.py", quote: "result=1 return result" })).toMatchObject({
      startLine: 2,
      endLine: 4,
    });
  });

  it.each([
    ["src/sum.py", "result = 0"],
    ["README.md", "return result"],
    ["../src/sum.py", "return result"],
    ["src/sum.py", "def"],
  ])("is rejected for %s: %s", (path, quote) => expect(checkEvidence(tree, { path, quote })).toBeNull());
});
