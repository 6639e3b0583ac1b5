import { expect, test } from "vitest";
import { ownLabels } from "./own-labels";
import { score } from "./score";

const at = (seconds: number, type: string, more: object) => ({
  type,
  time: seconds * 1000,
  attempt: "a",
  ...more,
});
const asked = (seconds: number, answer: string, moment?: number) => [
  at(seconds, "moment_question_shown", { question: `q${seconds}`, moment }),
  at(seconds + 3, "moment_question_answered", { question: `q${seconds}`, answer }),
];

test("answers are labels for their own moments, and the time between them is not scored", () => {
  const events = [
    at(100, "moment", { number: 1 }),
    ...asked(115, "yes", 1),
    ...asked(300, "no"),
    ...asked(500, "dismissed"),
  ];
  const reference = { person: "p", end: 600_000, ...ownLabels(events, (time) => time) };
  expect(reference.labels).toEqual([
    { time: 90_000, action: "help" },
    { time: 290_000, action: "silence" },
  ]);
  const interruptions = [103, 200, 303, 503].map((seconds) => ({ time: seconds * 1000, action: "notify" }));
  expect(score({ interruptions, requests: 4, overtaken: 0 }, reference)).toMatchObject({
    hits: 1,
    falseAlarms: 1,
    misses: 0,
    points: 2,
    credit: 1,
  });
});
