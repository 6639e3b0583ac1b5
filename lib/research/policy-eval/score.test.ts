import { expect, test } from "vitest";
import { interval } from "@/lib/base/shared/bootstrap";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { resample } from "./bootstrap";
import { randomTallies } from "./random-policy";
import { compare } from "./report";
import { addTallies, EMPTY_TALLY, MEASURES, score, type Tally } from "./score";
import { cappedClock, type Label, type Reference } from "./trace";
import { tune, type Weights } from "./tune";

function reference(labels: [number, Label["action"]][], seconds = 300): Reference {
  const end = seconds * 1000;
  return {
    person: "a",
    end,
    reviewed: [[0, end]],
    labels: labels.map(([at, action]) => ({ time: at * 1000, action })),
  };
}

function spoke(seconds: number[], action: Action = "notify") {
  return { interruptions: seconds.map((at) => ({ time: at * 1000, action })), requests: 0, overtaken: 0 };
}

const weightsCosting = (interruptionCost: number) => ({
  interruptionCost,
  struggleWeight: 0,
  boundaryWeight: 0,
  stallWeight: 0,
});

const tallies = (people: Record<string, Partial<Tally>>) =>
  new Map(Object.entries(people).map(([person, counts]) => [person, { ...EMPTY_TALLY, ...counts }]));

test.each([
  ["at the label", [100], 1, 0],
  ["30 s after it", [130], 1, 0],
  ["just before it", [99.9], 0, 1],
  ["just too late", [130.1], 0, 1],
  ["twice for one label", [105, 110], 1, 1],
])("an interruption %s", (_, times, hits, falseAlarms) => {
  expect(score(spoke(times), reference([[100, "help"]]))).toMatchObject({
    hits,
    falseAlarms,
    misses: 1 - hits,
  });
});

test("one interruption answers one of two labels, and two answer both", () => {
  const close = reference([
    [100, "help"],
    [110, "help"],
  ]);
  expect(score(spoke([115]), close)).toMatchObject({ hits: 1, misses: 1 });
  expect(score(spoke([115, 138]), close)).toMatchObject({ hits: 2, misses: 0, falseAlarms: 0 });
});

test("a disputed label is neither hit nor miss", () => {
  const disputed = reference([[100, "disputed"]]);
  expect(score(spoke([110]), disputed)).toEqual({ ...score(spoke([]), disputed), interruptions: 1 });
  expect(score(spoke([]), disputed)).toMatchObject({ hits: 0, misses: 0, falseAlarms: 0 });
});

test("Decision Quality is the mean credit over labels and quiet stretches", () => {
  // Six points: two quiet ones, the draft, the labelled silence, and two more quiet ones.
  const labelled = reference(
    [
      [60, "draft"],
      [90.001, "silence"],
    ],
    180,
  );
  const quality = (conduct: ReturnType<typeof spoke>) => MEASURES.idq(score(conduct, labelled));
  expect(quality(spoke([70], "draft"))).toBe(1);
  expect(quality(spoke([70], "question"))).toBe(5.5 / 6);
  expect(quality(spoke([]))).toBe(5 / 6);
  expect(quality(spoke([10, 20, 100]))).toBe(3 / 6);
  expect(score(spoke([10, 70]), labelled, 90_000)).toMatchObject({ points: 3, credit: 3 });
});

test("work that nobody labelled gives a rate and nothing else", () => {
  const tally = score(spoke([10]), { ...reference([]), reviewed: [] });
  expect(MEASURES.interruptionsPerHour(tally)).toBe(12);
  expect([MEASURES.precision, MEASURES.f1, MEASURES.idq].map((measure) => measure(tally))).toEqual([
    null,
    null,
    null,
  ]);
});

test("gaps are capped at five minutes", () => {
  const clock = cappedClock([1000, 3000, 9_000_000, 9_001_000]);
  expect([0, 1000, 2000, 100_000, 8_000_000, 9_001_000].map(clock)).toEqual([
    0, 0, 1000, 99_000, 302_000, 303_000,
  ]);
});

test("the random policy interrupts exactly as often as asked, and hits by chance", () => {
  const total = addTallies(
    randomTallies([reference([[100, "help"]]), { ...reference([]), person: "b" }], 2).values(),
  );
  expect(total.interruptions).toBeCloseTo(2);
  expect(Math.abs(total.hits - (1 - 0.95 ** 2))).toBeLessThan(0.06);
});

test("a person's own labels have no say in the weights that they are scored with", () => {
  const [first, second] = [0.1, 0.2].map(weightsCosting) as [Weights, Weights];
  const suitsA = {
    weights: first,
    tallies: tallies({ a: { hits: 50 }, b: { misses: 1 }, c: { misses: 1 } }),
  };
  const suitsOthers = {
    weights: second,
    tallies: tallies({ a: { misses: 50 }, b: { hits: 1 }, c: { hits: 1 } }),
  };
  const { heldOut, overall } = tune([suitsA, suitsOthers], null);
  expect([heldOut.get("a"), heldOut.get("b"), overall]).toEqual([second, first, first]);
});

test("tuning passes over a better F1 that costs more than half the timer's interruptions", () => {
  const [loud, quiet] = [0.1, 0.2].map(weightsCosting) as [Weights, Weights];
  const candidates = [
    { weights: loud, tallies: tallies({ a: { hits: 6, interruptions: 6 } }) },
    { weights: quiet, tallies: tallies({ a: { hits: 5, misses: 1, interruptions: 5 } }) },
  ];
  expect(tune(candidates, tallies({ a: { interruptions: 10 } })).overall).toBe(quiet);
});

test("the aim is missed by a lower F1, and by too many interruptions", () => {
  const timer = { name: "timer", tallies: tallies({ a: { hits: 2, falseAlarms: 8, interruptions: 10 } }) };
  const met = (counts: Partial<Tally>) =>
    compare({ name: "new", tallies: tallies({ a: counts }) }, timer).aimMet;
  expect(met({ hits: 2, falseAlarms: 3, interruptions: 5 })).toBe(true);
  expect(met({ hits: 2, falseAlarms: 4, interruptions: 6 })).toBe(false);
  expect(met({ misses: 2, falseAlarms: 1, interruptions: 1 })).toBe(false);
});

test("intervals redraw whole people", () => {
  const recall = (people: Record<string, Partial<Tally>>) =>
    interval(resample(tallies(people)).map(MEASURES.recall));
  expect(recall({ a: { hits: 100 }, b: { misses: 100 } })).toEqual([0, 1]);
  expect(recall({ a: { hits: 100, misses: 100 } })).toBeNull();
});
