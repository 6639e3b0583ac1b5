import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { asBinary } from "@/lib/base/shared/file-tree";
import { readImportText } from "./import-text";
import { statementFromPlainText } from "./plain-text-statement";
import { readTaskFile } from "./read-task-file";
import { HUMANEVAL, listed, MBPP } from "./sources.fixture";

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
  expect(readTaskFile({ file, text })).toEqual([{ name: "greet", task }]);
});

test("an incomplete task is named, and the rest are read", () => {
  const text = JSON.stringify([{ ...task, solution: " " }, null, task]);
  expect(readTaskFile({ file: "t.json", text })).toEqual([
    { name: "greet", problem: 't.json: task 1: "solution" is empty.' },
    { name: "task 2", problem: expect.stringContaining('"name" is missing') },
    { name: "greet", task },
  ]);
});

test.each([
  ["t.json", "{", "t.json is not valid JSON"],
  ["t.json", "[]", "t.json contains no tasks"],
  ["t.json", JSON.stringify(Array(2001).fill(task)), "the limit is 2000"],
  ["t.csv", csv().replace("solution", "answer"), "Missing: solution"],
])("a bad %s is refused with its cause (%#)", (file, text, message) => {
  expect(() => readTaskFile({ file, text })).toThrow(message);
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

test("JSON Lines may mix benchmarks, and a bad line is named by its number", () => {
  const lines = [JSON.stringify(HUMANEVAL), "", '{"task_id": 3', JSON.stringify({ ...MBPP, test_list: [] })];
  expect(readTaskFile({ file: "t.json", text: lines.join("\r\n") })).toMatchObject([
    { name: "HumanEval/7", task: { title: "last_word" } },
    { problem: expect.stringContaining("t.json: line 3 is not valid JSON") },
    { problem: 't.json: line 4: "test_list" is empty.' },
  ]);
});

test("MBPP's sanitized JSON reads to the same task as its JSON Lines", () => {
  const { text: prompt, task_id, code, test_list } = MBPP;
  const sanitized = JSON.stringify([{ task_id, prompt, code, test_list, test_imports: [] }], null, 2);
  expect(readTaskFile({ file: "sanitized.json", text: sanitized })).toEqual(
    readTaskFile({ file: "mbpp.jsonl", text: JSON.stringify(MBPP) }),
  );
});

test("a compressed file is refused if it is damaged, or too large when unpacked", async () => {
  const read = (bytes) => readImportText(listed({ "t.jsonl.gz": asBinary(bytes) })[0]);
  await expect(read(gzipSync("{}").subarray(0, 12))).rejects.toThrow("t.jsonl.gz is damaged");
  await expect(read(gzipSync(Buffer.alloc(10_000_001)))).rejects.toThrow("larger than 10 MB when unpacked");
});
