import fc from "fast-check";
import { expect, test } from "vitest";
import { intentionAfter, nextStep } from "./intention";

test("the steps lead from any code to the intended code, a line at a time", () => {
  const lines = fc.array(fc.constantFrom("a", "  b", "", "c 🙂", "d"), { maxLength: 12 });
  const file = fc.tuple(lines, fc.constantFrom("", "\n")).map(([all, end]) => all.join("\n") + end);
  fc.assert(
    fc.property(file, file, (start, intended) => {
      let code = start;
      for (let steps = 0; steps < 30; steps++) {
        const step = nextStep(code, intended);
        if (step)
          code = code.slice(0, step.offset) + step.line + code.slice(step.offset + step.removed.length);
      }
      expect(code).toBe(intended);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a bot keeps the assistant's additions, but not its version of what the bot will write", () => {
  const [before, intended] = ["x = 1\n", "x = 1\ndef f():\n    return x\n"];
  expect(intentionAfter(intended, before, `${before}assert x\n`)).toBe(`${intended}assert x\n`);
  expect(intentionAfter(intended, before, `${before}def f():\n    pass\n`)).toBe(intended);
  expect(intentionAfter(intended, before, "x = 2\n")).toBe(intended);
});
