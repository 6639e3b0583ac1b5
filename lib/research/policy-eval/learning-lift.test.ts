import { expect, test } from "vitest";
import { suggestionsSchema } from "@/lib/definitions/study/schema/suggestions";
import { Page } from "@/lib/participant/assistant/policy/page.fixture";
import { laterTally } from "./learning-lift";
import { MEASURES } from "./score";
import type { Label } from "./trace";

const settings = suggestionsSchema.parse({
  policy: "situation-aware",
  triggers: ["comment"],
  situation: { exploration: 0 },
});
const starts = Array.from({ length: 10 }, (_, round) => round * 150_000);
const page = new Page({ triggers: [] });
for (const _ of starts) page.type("# add up the prices of the basket\n").wait(150);

function later(learning: "adaptive" | "frozen", labels: Label[]) {
  const span = { person: "p", end: page.now };
  const trace = {
    work: { ...span, events: page.log },
    reference: { ...span, labels, reviewed: [[0, page.now]] as [number, number][] },
  };
  return laterTally(settings, trace, { learning, latencyMs: 1000 });
}

test("someone who never wants help is left alone once it is learnt", () => {
  expect(MEASURES.idq(later("adaptive", []))).toBe(1);
  expect(MEASURES.idq(later("frozen", []))).toBe(20 / 25);
});

test("labels of the later half, which are scored, give no feedback", () => {
  const wanted = (times: number[]) => times.map((time): Label => ({ time, action: "draft" }));
  expect(later("adaptive", wanted(starts.slice(5))).interruptions).toBe(later("adaptive", []).interruptions);
  expect(later("adaptive", wanted(starts.slice(0, 5))).interruptions).toBe(10);
});
