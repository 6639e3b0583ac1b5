import fc from "fast-check";
import { expect, test } from "vitest";
import { appendChunk, MAX_OUTPUT_CHARACTERS, MAX_OUTPUT_CHUNKS, OutputCap } from "./output";
import type { OutputChunk } from "./run-result";

function capped(written: OutputChunk[]) {
  const cap = new OutputCap();
  const kept: OutputChunk[] = [];
  for (const chunk of written) appendChunk(kept, cap.admit(chunk));
  return { kept, truncated: cap.truncated };
}
const textOf = (chunks: OutputChunk[]) => chunks.map(({ text }) => text).join("");

test("what is kept is the start of the output, whole characters only, and says whether there was more", () => {
  const text = fc
    .tuple(fc.constantFrom("a", "😀"), fc.nat(15_000))
    .map(([unit, count]) => unit.repeat(count));
  const chunk = fc.record({ channel: fc.constantFrom("stdout", "stderr"), text });
  fc.assert(
    fc.property(fc.array(chunk), (written) => {
      const { kept, truncated } = capped(written);
      expect(textOf(written).startsWith(textOf(kept))).toBe(true);
      expect(textOf(kept).length).toBeLessThanOrEqual(MAX_OUTPUT_CHARACTERS);
      expect(textOf(kept).isWellFormed()).toBe(true);
      expect(truncated).toBe(textOf(written).length > MAX_OUTPUT_CHARACTERS);
    }),
    { seed: 1 },
  );
});

test("switching between channels is capped too", () => {
  const written = Array.from({ length: 5000 }, (_, n) => ({
    channel: n % 2 ? "stdout" : "stderr",
    text: "x",
  }));
  const { kept, truncated } = capped(written);
  expect([kept.length, truncated]).toEqual([MAX_OUTPUT_CHUNKS, true]);
});
