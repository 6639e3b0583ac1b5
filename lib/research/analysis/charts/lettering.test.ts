import fc from "fast-check";
import { expect, test } from "vitest";
import { textWidth, wrapped } from "./lettering";

test("a wrapped text loses no character, and no line is too wide", () => {
  const text = fc.string({ unit: fc.constantFrom(..."abc 漢🙂"), maxLength: 200, size: "max" });
  fc.assert(
    fc.property(text, fc.integer({ min: 14, max: 300 }), (label, width) => {
      const lines = wrapped(label, width);
      expect(lines.replace(/\s/g, "")).toBe(label.replace(/\s/g, ""));
      expect(textWidth([lines])).toBeLessThanOrEqual(width);
    }),
    { seed: 1 },
  );
});

test("lines end between words", () => {
  expect(wrapped("one two three", 70)).toBe("one two\nthree");
});
