import { expect, test } from "vitest";
import { fenced } from "../fences";
import { parsePreview } from "./parse-preview";

const ORIGINAL = `import math


def area(radius):
    return math.pi * radius**2


def perimeter(radius):
    return 2 * math.pi * radius


print(area(2), perimeter(2))
`;
const MERGED = ORIGINAL.replace("    return math", "    assert radius >= 0\n    return math");

test.each([
  ["fenced", fenced(MERGED)],
  ["fenced with no language", fenced(MERGED, "")],
  ["unfenced", MERGED],
  ["unfenced between sentences", `Here is the merged file:\n\n${MERGED}\nI added one check.`],
  [
    "beside a shorter block and its output",
    `I added\n${fenced("assert x")}\n${fenced(MERGED)}\n${fenced("12.5", "text")}`,
  ],
  ["after reasoning", `<think>Is there nothing to merge?</think>\n${fenced(MERGED)}`],
  ["with CRLF", fenced(MERGED).replaceAll("\n", "\r\n")],
])("a file comes back whole: %s", (_name, reply) => {
  expect(parsePreview(reply, ORIGINAL)).toEqual({ outcome: "ok", code: MERGED });
});

test("a closed fence may shorten the last line", () => {
  const original = "def f(a):\n    return a + 1\n";
  const code = "def f(a):\n    return a\n";
  expect(parsePreview(fenced(code), original)).toEqual({ outcome: "ok", code });
  const both = `Before:\n${fenced(original)}\nAfter:\n${fenced(code)}`;
  expect(parsePreview(both, original)).toEqual({ outcome: "ok", code });
});

test.each([
  "NOTHING TO MERGE",
  "There is nothing to merge here.",
  fenced("NOTHING TO MERGE"),
  fenced(ORIGINAL),
])("nothing to merge: %j", (reply) => {
  expect(parsePreview(reply, ORIGINAL)).toEqual({ outcome: "nothing_to_merge" });
});

test.each([
  ["a refusal", "I am sorry, but I cannot do that."],
  ["only the changed function", fenced("def area(radius):\n    return 0")],
  ["code left out", fenced(MERGED.replace("    return 2 * math.pi * radius", "    # ... rest unchanged"))],
  [
    "a file with words in its middle",
    MERGED.replace("def perimeter", "And then the other one\ndef perimeter"),
  ],
  ["an empty block", fenced("")],
])("%s is not offered", (_name, reply) => {
  expect(parsePreview(reply, ORIGINAL)).toEqual({ outcome: "unparsed" });
});

test.each([
  ["fenced", "```python\n"],
  ["unfenced", ""],
])("a file that is cut off anywhere is never offered: %s", (_name, opening) => {
  const cuts = Array.from({ length: MERGED.trimEnd().length }, (_, end) => MERGED.slice(0, end));
  expect(cuts.filter((cut) => parsePreview(opening + cut, ORIGINAL).outcome === "ok")).toEqual([]);
});

test("a file may hold a fence of its own", () => {
  const original = 'HELP = """\n```python\nrun()\n```\n"""\n';
  const merged = `${original}print(HELP)\n`;
  for (const reply of [merged, fenced(merged)])
    expect(parsePreview(reply, original)).toEqual({ outcome: "ok", code: merged });
});
