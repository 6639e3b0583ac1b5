import { expect, test } from "vitest";
import { straySpaces, withPlainSpaces } from "./stray-spaces";

test.each([
  ["if x:\n\u00a0 \u00a0 y\u00a0=\u202f1", "if x:\n    y = 1"],
  ["if x:\r\n\tif y:\r\n\t\tpass", "if x:\r\n    if y:\r\n        pass"],
  ["\ufeffpri\u200bnt(1)\u2028x\u3000= 2", "print(1)\nx = 2"],
  ["# it's\u00a0fine\n\tx = '\\'\t'\u00a0+ \"😀\u00a0\"", "# it's\u00a0fine\n    x = '\\'\t' + \"😀\u00a0\""],
  ['\trows = """\n\ta\tb\n"""\n\ty = ""\u00a0', '    rows = """\n\ta\tb\n"""\n    y = "" '],
  ["x = 'open\u00a0\n\ty", "x = 'open\u00a0\n    y"],
])("pasted code gets plain spaces, and its strings and comments stay: %j", (pasted, expected) => {
  expect(withPlainSpaces(pasted)).toBe(expected);
  expect(straySpaces(expected)).toEqual([]);
});

test("what surrounds the paste counts", () => {
  expect(withPlainSpaces("a\tb\u00a0", { before: 'row = "', after: '"' })).toBe("a\tb\u00a0");
  expect(withPlainSpaces("\ty\u00a0= 2", { before: "if a:\n\tx = 1\n" })).toBe("\ty = 2");
});

test("only characters that Python refuses are marked", () => {
  expect(straySpaces("x\u00a0=\t'\u00a0'\u200b # \u00a0")).toEqual([1, 7]);
});
