import Papa from "papaparse";
import { expect, test } from "vitest";
import { statementFromPlainText } from "./plain-text-statement";
import { readRealHumanEval } from "./realhumaneval";

const task = {
  name: "greet",
  task_description: 'Say "hi"; be kind, always.',
  function_signature: "def greet():",
  unit_test: "assert greet() == 'hi'\nassert greet()",
  solution: "def greet():\n    return 'hi'",
};
const csv = (options = {}) => Papa.unparse([{ ...task, type: "logic" }], options);

test.each([
  ["tasks.csv", csv()],
  [
    "tasks.csv",
    `\ufeffOur tasks;;\r\n;;\r\n${csv({ delimiter: ";" }).replace("unit_test", "Unit Test")}\r\n;;\r\n`,
  ],
  ["tasks.txt", csv({ delimiter: "\t", newline: "\n" })],
  ["tasks.csv", csv().replace(",def greet():,", ", def greet():,")],
  ["greet.json", JSON.stringify(task)],
  ["pasted", `\ufeff${JSON.stringify([task]).replaceAll("\\n", "\\r\\n")}`],
])("%s reads to the same task (%#)", (file, text) => {
  expect(readRealHumanEval({ file, text })).toEqual([{ name: "greet", task }]);
});

test("an incomplete task is named, and the rest are read", () => {
  const text = JSON.stringify([{ ...task, solution: " " }, null, task]);
  expect(readRealHumanEval({ file: "t.json", text })).toEqual([
    { name: "greet", problem: 't.json: task 1: "solution" is empty.' },
    { name: "task 2", problem: expect.stringContaining('"name" is missing') },
    { name: "greet", task },
  ]);
});

test.each([
  ["t.json", "{", "t.json is not valid JSON"],
  ["t.json", "[]", "t.json contains no tasks"],
  ["t.json", JSON.stringify(Array(501).fill(task)), "the limit is 500"],
  ["t.csv", csv().replace("solution", "answer"), "Missing: solution"],
])("a bad %s is refused with its cause (%#)", (file, text, message) => {
  expect(() => readRealHumanEval({ file, text })).toThrow(message);
});

test("a plain-text statement keeps its symbols, examples and tables", () => {
  const text = "\nUse __init__ and a*b*c <b>\nthen snake_case. >>> f(1) \n  2\n\n+---+\n| a |\n+---+\n";
  expect(statementFromPlainText(text)).toBe(
    [
      "Use \\_\\_init\\_\\_ and a\\*b\\*c \\<b>  \nthen snake_case.",
      "```text\n>>> f(1)\n2\n```",
      "```text\n+---+\n| a |\n+---+\n```\n",
    ].join("\n\n"),
  );
});
