import fc from "fast-check";
import { expect, test } from "vitest";
import { translator } from "@/lib/definitions/texts/texts";
import { answerProblem, typedNumber } from "./schema/answers";
import { itemsOf } from "./schema/items";
import { questionSchema } from "./schema/question";
import { isCorrect, totalsOf } from "./scoring";
import { questionsFor, questionsInView, withOptionsShuffled } from "./shown-questions";

const ask = (fields: object) => questionSchema.parse({ id: "q", text: "?", ...fields });
const totalOf = (fields: object, answers: unknown[]) => {
  const question = ask(fields);
  return totalsOf([question], new Map(itemsOf(question).map(({ id }, at) => [id, answers[at]]))).get("q");
};
const options = ["a", "b", "c"];

test("the SUS is scored as Brooke describes", () => {
  expect(totalOf({ type: "sus" }, [5, 1, 5, 1, 5, 1, 5, 1, 5, 1])).toBe(100);
  const answers = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 10, maxLength: 10 });
  const property = fc.property(answers, (given) => {
    const points = given.map((answer, at) => (at % 2 === 0 ? answer - 1 : 5 - answer));
    expect(totalOf({ type: "sus" }, given)).toBe(2.5 * points.reduce((a, b) => a + b));
  });
  fc.assert(property, { seed: 1 });
});

test("the raw TLX is the mean of six, with performance running from perfect to failure", () => {
  expect(totalOf({ type: "nasa-tlx" }, [60, 0, 45, 25, 70, 40])).toBe(40);
  expect(itemsOf(ask({ type: "nasa-tlx" }))[3]).toMatchObject({ minLabel: "Perfect", maxLabel: "Failure" });
});

test("a grid's total mirrors its reversed rows, and is missing if a row is", () => {
  const grid = { type: "grid", rows: { a: "A", b: "B" }, min: -1, max: 3, reversed: ["b"] };
  expect(totalOf({ ...grid, total: "sum" }, [2, 3])).toBe(1);
  expect(totalOf({ ...grid, total: "mean" }, [2, -1])).toBe(2.5);
  expect(totalOf({ ...grid, total: "mean" }, [2])).toBeUndefined();
});

test.each([
  [{ type: "single", options, correct: ["b"] }, "b", "a"],
  [{ type: "multiple", options, correct: ["c", "a"] }, ["a", "c"], ["a", "b", "c"]],
  [{ type: "ranking", options, correct: ["c", "a", "b"] }, ["c", "a", "b"], ["c", "b", "a"]],
  [{ type: "number", correct: [0] }, 0, ""],
  [{ type: "text", correct: ["Key error"] }, " key  ERROR\n", "key"],
])("%j tells a right answer from a wrong one", (fields, right, wrong) => {
  expect([isCorrect(ask(fields), right), isCorrect(ask(fields), wrong)]).toEqual([true, false]);
});

test("a slider takes only its steps, and a ranking only every option once", () => {
  const accepted = (fields: object, answers: unknown[]) =>
    answers.map((answer) => answerProblem(ask(fields), answer) === null);
  const slider = { type: "slider", max: 1, step: 0.1 };
  expect(accepted(slider, [0, 0.3, 0.35, 1.1, undefined])).toEqual([true, true, false, false, false]);
  const rankings = [["c", "a", "b"], ["a", "a", "b"], ["a", "b"], "abc"];
  expect(accepted({ type: "ranking", options }, rankings)).toEqual([true, false, false, false]);
});

test("hiding a question hides those that depend on it, whatever was answered before", () => {
  const page = [
    ask({ id: "used", type: "single", options, showIf: { arms: ["chat"] } }),
    ask({ id: "often", type: "scale", showIf: { question: "used", oneOf: ["a"] } }),
    ask({ id: "why", type: "text", showIf: { question: "often", min: 5 } }),
  ];
  const shown = (arm: string, answers: object) =>
    questionsInView(questionsFor(page, { arm, about: [], earlier: new Map() }), (id) => answers[id]).map(
      ({ id }) => id,
    );
  expect(shown("chat", { used: "a", often: 6 })).toEqual(["used", "often", "why"]);
  expect(shown("chat", { used: "b", often: 6 })).toEqual(["used"]);
  expect(shown("alone", { used: "a", often: 6 })).toEqual([]);
});

test("shuffling is the same for one participant, and even over many", () => {
  const question = ask({ type: "single", options, shuffle: true });
  const orderOf = (person: number) => withOptionsShuffled(question, `p${person}`, "survey").options.join("");
  const counts = new Map<string, number>();
  for (let person = 0; person < 1200; person++)
    counts.set(orderOf(person), (counts.get(orderOf(person)) ?? 0) + 1);
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 200)).toBeLessThan(45);
});

test("a shuffled order tells nothing about the written one", () => {
  const shown = (options: string[]) =>
    withOptionsShuffled(ask({ type: "ranking", options, shuffle: true }), "p1", "survey").options;
  expect(shown(["c", "a", "b"])).toEqual(shown(options));
});

test("numbers are read and written in the study's language", () => {
  expect(["2,5", "2.5", "0,125", "1.000"].map((text) => typedNumber(text, "de"))).toEqual([
    2.5,
    2.5,
    0.125,
    "1.000",
  ]);
  const german = translator({ language: "de", texts: { "answer.min": "Mindestens {min}." } });
  expect(answerProblem(ask({ type: "number", min: 1500.5 }), 1, german)).toBe("Mindestens 1.500,5.");
});
