import fc from "fast-check";
import { expect, test } from "vitest";
import { asInTerminal } from "./terminal";

const spansOf = (text: string) => asInTerminal([{ channel: "stdout", text }]);
const shown = (text: string) =>
  spansOf(text)
    .map((span) => span.text)
    .join("");

test.each([
  ["10%\r20%\r100%\ndone\n", "100%\ndone\n"],
  ["loading\rok", "okading"],
  ["loading\r\x1b[Kok", "ok"],
  ["\na,b\r\nc,d\r\n", "\na,b\nc,d\n"],
  ["😀|\b/\b-\x07", "😀-"],
  ["one\ntwo\n\x1b[A\x1b[2Kthree\n", "one\nthree\n"],
  ["old\n\x1b[2J\x1b[Hnew", "new"],
  ["old\nold\n\x1b[H\x1b[Jnew", "new"],
  ["\x1b[?25l\x1b]0;title\x07a\x1b(Bb\x1b[3", "ab"],
])("%j is shown as %j", (written, expected) => expect(shown(written)).toBe(expected));

test("colours last until they are reset, and an extended colour's numbers are not read as codes", () => {
  expect(spansOf("\x1b[1;31mFAIL\x1b[0m a \x1b[92mok\x1b[m\x1b[38;2;1;4;31mb")).toEqual([
    { channel: "stdout", text: "FAIL", bold: true, colour: "red" },
    { channel: "stdout", text: " a " },
    { channel: "stdout", text: "ok", colour: "green" },
    { channel: "stdout", text: "b" },
  ]);
});

test("channels share one screen", () => {
  const output = [
    { channel: "stdout", text: "50%\r" },
    { channel: "stderr", text: "\nError" },
  ] as const;
  expect(asInTerminal(output)).toEqual([
    { channel: "stdout", text: "50%\n" },
    { channel: "stderr", text: "Error" },
  ]);
});

test("no output shows an escape character, or grows", () => {
  const piece = fc.constantFrom(..."a\n\r\b\x1b;?mKGAHJ]", "\x1b[", "2", "999999999");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40, size: "max" }), (written) => {
      expect(shown(written)).not.toContain("\x1b");
      expect(shown(written).length).toBeLessThanOrEqual(written.length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
