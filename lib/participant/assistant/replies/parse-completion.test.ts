import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ONE_FILE_TASKS } from "@/lib/definitions/tasks/bundled-tasks.fixture";
import { fenced } from "../fences";
import { parseCompletion } from "./parse-completion";

test.each([
  ["only what is new", "x = |", fenced("1 + 2"), "1 + 2"],
  ["no fence", "x = |", "1 + 2", "1 + 2"],
  ["the line said again", "def f(a):\n    return |", fenced("    return a"), "a"],
  ["the function said again", "def f(a):\n    ret|", fenced("def f(a):\n    return a"), "urn a"],
  ["the mark said again", "x = |", fenced("x = <CURSOR>1"), "1"],
  ["an indent that is there already", "if x:\n    |", fenced("    go()\n    stop()"), "go()\n    stop()"],
  ["a bracket that the editor closed", "print(|)", fenced("len(x))"), "len(x)"],
  ["more lines than allowed", "|", fenced("a\nb\nc"), "a\nb"],
  ["nothing", "x = 1|", fenced(""), ""],
  ["lines that start at column 0", "def f():\n    |", fenced("a = 1\nreturn a"), "a = 1\n    return a"],
  ["a block at column 0", "def f(x):\n    |", fenced("if x:\n    go()"), "if x:\n        go()"],
  ["indents from the margin", "def f(x):\n    |", fenced("if x:\n        go()"), "if x:\n        go()"],
  [
    "a way out of a loop",
    "def f():\n    for x in y:\n        |",
    fenced("go()\n    return"),
    "go()\n    return",
  ],
  ["a line after a return", "def f():\n    |", fenced("return 1\nprint(f())"), "return 1\nprint(f())"],
  ["a second line at column 0", "def f():\n    a = |", fenced("1\nreturn a"), "1\n    return a"],
  ["a body straight after the colon", "def f():|", fenced("a = 1\nreturn a"), "\n    a = 1\n    return a"],
  ["an indented body after the colon", "class A:\n    def f(self):|", fenced("    pass"), "\n        pass"],
  ["a body with the cursor at the margin", "def f():\n|", fenced("return 1"), "    return 1"],
  ["its own indent at the margin", "def f():\n    a = 1\n|", fenced("    return a"), "    return a"],
  ["a method said again", "class A:\n    def f(self):|", fenced("def f(self):\n    pass"), "\n        pass"],
  [
    "a method said again above the cursor",
    "class A:\n    def f(self):\n        |",
    fenced("def f(self):\n    a()\n    b()"),
    "a()\n        b()",
  ],
  ["a colon in brackets", "x = {1:|}", fenced(" 2"), " 2"],
  ["a new line", "def f():\n    a = 1|", fenced("\nreturn a"), "\n    return a"],
  ["a statement glued to another", "go()|", fenced("stop()"), ""],
  ["a statement where a value belongs", "x = |", fenced("def f():\n    pass"), ""],
  ["an import where a value belongs", "x = |", fenced("import re"), ""],
  ["a comment where a value belongs", "x = |", fenced("# The total\ny = 1"), ""],
  ["a cut inside a docstring", "|", fenced('def f():\n    """Says\n    hello."""'), "def f():"],
  ["an apology", "x = |", "I'm sorry, but I cannot help with that.", ""],
  ["a short one", "|", "Sorry.", ""],
  ["an apology in a fence", "|", fenced("No completion is needed here"), ""],
  ["an apology in a comment", "# add |", "Sorry I cannot", ""],
  ["the rest of a comment", "# add |", fenced("the two numbers"), "the two numbers"],
  ["the rest of a string", 'print("good |")', fenced("day to you"), "day to you"],
  ["code and then words", "|", "a = 1\nb = 2\nThis sets both.", ""],
  ["a shell command", "|", fenced("ls", "bash"), ""],
  ["a console transcript", "|", fenced(">>> f(1)\n2"), ""],
  ["Code Llama's tags", "|", " \n[PYTHON]\ngo()\n[/PYTHON]", "go()"],
  ["broken code elsewhere", "print(a b\ndef f():\n    |", fenced("go()\nstop()"), "go()\n    stop()"],
])("%s", (_name, marked, reply, inserted) => {
  expect(parseCompletion(reply, marked.replace("|", ""), marked.indexOf("|"), 2)).toBe(inserted);
});

test("wherever the cursor is in real code, the true rest of its line is offered as it is", () => {
  const solutions = ONE_FILE_TASKS.map((task) => readFileSync(`tasks/${task}/solution.py`, "utf8"));
  fc.assert(
    fc.property(fc.constantFrom(...solutions), fc.nat(), (code, place) => {
      const offset = place % code.length;
      const [before, rest] = [code.slice(0, offset), code.slice(offset).split("\n")[0]];
      fc.pre(/\S *$/.test(before.split("\n").at(-1)));
      expect(parseCompletion(fenced(rest), before, offset, 3)).toBe(rest);
    }),
    { seed: 1, numRuns: 300 },
  );
});
