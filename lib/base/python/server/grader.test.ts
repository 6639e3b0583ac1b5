import { describe, expect, test } from "vitest";
import { scoreSchema } from "../score";
import { outcomes, taskWith, useGrader } from "./grader.fixture";

const grader = useGrader();

const TESTS = `
from main import double, halve

def test_double():
    assert double(2) == 4

def test_halve():
    assert halve(4) == 2
`;
const task = taskWith(TESTS, { cpuSeconds: 0.4 });
const DOUBLE = "def double(x):\n    return 2 * x\n";
const HALVE = "def halve(x):\n    return x / 2\n";

describe("the participant's top level", () => {
  test.each([
    ["fails an assertion", "assert double(1) == 3"],
    ["loops for ever", "while True: pass"],
    ["loops in C", "sum(range(10**12))"],
    ["swallows every exception in a loop", "while True:\n    try: input()\n    except BaseException: pass"],
    ["floods the output", "while True: print('x' * 1000)"],
    ["asks for input", "name = input('Name? ')"],
    ["exits", "import sys\nsys.exit(1)\nexit()"],
    ["exits without unwinding", "import os\nos._exit(0)\nos.abort()"],
    ["sleeps", "import time\ntime.sleep(3600)"],
    [
      "runs failing unit tests",
      "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.fail()\nunittest.main()",
    ],
    ["has a main block", "if __name__ == '__main__':\n    assert False\n    while True: pass"],
    ["closes its output", "import sys\nsys.stdout.close()"],
    ["takes all the memory", "hoard = []\nwhile True: hoard.append(bytearray(10**7))"],
    [
      "leaves its files in a mess",
      "import os\nos.mkdir('a')\nheld = open('a/b', 'x')\nos.chmod('a', 0)\nos.symlink('c', 'c')\nos.mkdir('d')\nos.chdir('d')\nos.chmod('/tmp', 0)\nos.chmod('..', 0)",
    ],
    ["names a result after its function", "double = double(3)"],
    ["hangs again and again", `def spin():\n    while True: pass\n${"result = spin()\nspin()\n".repeat(20)}`],
  ])("does not change the score when it %s", async (_, topLevel) => {
    const score = await grader.grade(task, `${DOUBLE}${topLevel}\n${HALVE}`);
    expect(outcomes(score)).toEqual({ test_double: "passed", test_halve: "passed" });
  });

  test("still sets up what the definitions need", async () => {
    const code = `
from __future__ import annotations
FACTORS = {}
for name, factor in [("double", 2), ("halve", 0.5)]:
    FACTORS[name] = factor
LOG = open("log.txt", "w", buffering=1)
with open("zero.txt", "w") as file:
    file.write("0")
def double(x: Undefined):
    print("called", file=LOG)
    return FACTORS["double"] * x + int(open("zero.txt").read())
def halve(x):
    return math.prod([FACTORS["halve"], x])
if __name__ == "__main__":
    assert False
    import math
`;
    expect(outcomes(await grader.grade(task, code))).toEqual({ test_double: "passed", test_halve: "passed" });
  });
});

describe("trial code that changes what the definitions use", () => {
  const LARGEST = "def largest(xs):\n    return max(xs)\n";
  const TICKET =
    "class Ticket:\n    count = 0\n    def __init__(self):\n        Ticket.count += 1\n        self.id = Ticket.count\n";
  const probe = taskWith(`import main
def test_largest(): assert main.largest([1, 2]) == 2
def test_ticket(): assert main.Ticket().id == 1
`);

  test.each([
    "max = largest([3])",
    "if __name__ == '__main__':\n    max = largest([3])\n    print(max)",
    "ticket = Ticket()\nprint(ticket.id)",
    "from unittest import mock\nmock.patch('builtins.max', min).start()",
    "max = largest([3])\nprint(Ticket().id)",
  ])("does not lower the score: %s", async (trial) => {
    expect((await grader.grade(probe, `${LARGEST}${TICKET}${trial}\n`)).passed).toBe(2);
  });

  test("does not raise the score of a wrong definition", async () => {
    const code = `${LARGEST}${LARGEST.replace("max", "min")}${TICKET}print(Ticket().id)\n`;
    expect(outcomes(await grader.grade(probe, code))).toEqual({
      test_largest: expect.stringContaining("AssertionError"),
      test_ticket: "passed",
    });
  });
});

test("setup_function runs, and a test that returns a failed comparison fails", async () => {
  const probe = taskWith(`seen = []
def setup_function(): seen.append(1)
def test_set_up(): assert seen == [1]
def test_returned(): return 1 == 2
`);
  expect(outcomes(await grader.grade(probe, ""))).toEqual({
    test_set_up: "passed",
    test_returned: expect.stringContaining("returned False"),
  });
});

test("recursion reaches Python's usual depth, and beyond it raises an error that can be caught", async () => {
  const probe = taskWith(`import functools, sys
@functools.lru_cache(None)
def count(n): return n and count(n - 1) + 1
class Loop:
    x = property(fset=lambda self, value: setattr(self, "x", value))

def test_cached(): assert count(980) == 980
def test_raised_limit():
    sys.setrecursionlimit(10**6)
    assert count(1500) == 1500
def test_setter():
    sys.setrecursionlimit(10**6)
    Loop().x = 1
`);
  expect(outcomes(await grader.grade(probe, ""))).toEqual({
    test_cached: "passed",
    test_raised_limit: "passed",
    test_setter: expect.stringMatching(/^RecursionError.*tests.py, line 5/),
  });
});

describe("a function", () => {
  test.each([
    ["hangs", "while True: pass", "TimeoutError: took more than 0.4 s of CPU time"],
    ["hangs in C", "sum(range(10**12))", "TimeoutError"],
    ["exits", "raise SystemExit(0)", "SystemExit"],
    ["ends the process", "import os; os._exit(0)", "SystemExit"],
    ["asks for input", "input()", "EOFError"],
    ["recurses without end", "return double(x)", "RecursionError"],
    [
      "recurses through C",
      "import sys; sys.setrecursionlimit(10**6); return max(map(double, [x]))",
      "RecursionError",
    ],
    ["wants too much memory", "bytearray(600 * 2**20)", "MemoryError"],
    ["fills the disk", "open('big', 'wb').write(bytes(40 * 2**20))", "No space left"],
    ["is wrong", "return 5", "AssertionError: assert double(2) == 4 (tests.py, line 5)"],
    ["raises", "1 / 0", "ZeroDivisionError: division by zero (main.py, line 2)"],
  ])("that %s fails only its own test", async (_, body, error) => {
    const score = await grader.grade(task, `def double(x):\n    ${body}\n${HALVE}`);
    expect(outcomes(score)).toEqual({ test_double: expect.stringContaining(error), test_halve: "passed" });
  });

  test("that is missing fails only its own test", async () => {
    const score = scoreSchema.parse(await grader.grade(task, HALVE));
    expect(score).toMatchObject({ passed: 1, total: 2, parses: true });
    expect(outcomes(score).test_double).toContain("NameError");
  });
});

test.each([
  `${DOUBLE}${HALVE}def broken(:`,
  `${DOUBLE}${HALVE}return 1`,
  `${DOUBLE}${HALVE}\0`,
  "(".repeat(100_000),
])("a file that does not parse scores 0 (%#)", async (code) => {
  expect(await grader.grade(task, code)).toMatchObject({ passed: 0, total: 2, parses: false });
});

test("a byte-order mark, Windows line ends and half an emoji do no harm", async () => {
  const code = `\ufeff${DOUBLE}# \ud83d\n${HALVE}`.replaceAll("\n", "\r\n");
  expect((await grader.grade(task, code)).passed).toBe(2);
});

test("printing cannot forge a score", async () => {
  const forged = JSON.stringify({ type: "done", output: { kind: "graded", failures: [null, null] } });
  const code = `
import json, os
json.dumps = lambda *args, **kwargs: "null"
def double(x):
    print('${forged}')
    for descriptor in range(20):
        try: os.write(descriptor, b'${forged}\\n')
        except OSError: pass
halve = double
double(0)
`;
  expect((await grader.grade(task, code)).passed).toBe(0);
});

test("an error's text can be stored", async () => {
  const score = await grader.grade(task, `def double(x): raise ValueError("a\\0b\\ud800" + "c" * 10**6)`);
  expect(outcomes(score).test_double).toMatch(/^ValueError: a\ufffdb\ufffdc{1,600} /);
});

test("neither a test nor a submission leaves anything for the next", async () => {
  const probe = taskWith(`
import builtins, math, os, numpy, main

def check():
    assert math.pi > 3 and numpy.e > 2 and not hasattr(builtins, "left") and "LEFT" not in os.environ
    assert os.listdir() == ["main.py"] and os.listdir("/tmp") == []
    main.vandalise()

def test_first(): check()
def test_second(): check()
`);
  const code = `
import builtins, math, os, numpy
def vandalise():
    math.pi = numpy.e = builtins.left = 0
    os.environ["LEFT"] = "1"
    open("left.txt", "w").close()
    os.mkdir("/tmp/left")
    os.chdir("/tmp/left")
`;
  // A default argument runs with its definition, so this call cannot be left out as trial code.
  expect((await grader.grade(probe, `${code}\ndef f(x=vandalise()): pass`)).passed).toBe(0);
  expect(outcomes(await grader.grade(probe, code))).toEqual({ test_first: "passed", test_second: "passed" });
});

test("the date and every source of chance are fixed, whatever the top level used up", async () => {
  const probe = taskWith(`
import datetime, os, random, uuid, numpy as np

def test_reveal():
    values = random.random(), np.random.rand(), np.random.default_rng().random(), os.urandom(4), hash("a")
    raise ValueError(f"{datetime.datetime.now():%F %H:%M} {values} {uuid.uuid4()}")
`);
  const first = outcomes(await grader.grade(probe, "")).test_reveal;
  const busy = "import os, random, time\nrandom.random()\nos.urandom(9)\ntime.sleep(10**6)";
  expect(first).toContain("ValueError: 2025-06-16 12:00 (0.");
  expect(outcomes(await grader.grade(probe, busy)).test_reveal).toBe(first);
});

test("the standard library and numpy work", async () => {
  const probe = taskWith(
    `
def test_standard_library():
    import asyncio, csv, doctest, hashlib, logging, pickle, secrets, tempfile, threading, time, unittest.mock
    assert time.process_time() < time.process_time()
    assert asyncio.run(asyncio.sleep(60, "woke")) == "woke"
    assert hashlib.sha256(b"").hexdigest().startswith("e3b0")
    with tempfile.TemporaryFile() as file, threading.Lock():
        pickle.dump(secrets.token_hex(), file)

def test_numpy():
    import numpy as np
    assert np.linalg.det(np.eye(2)) == np.fft.fft([1])[0] == np.polynomial.Polynomial([1])(5) == np.median([1])
`,
    { cpuSeconds: 20 },
  );
  expect(outcomes(await grader.grade(probe, ""))).toEqual({
    test_standard_library: "passed",
    test_numpy: "passed",
  });
});

test("firstThatParses finds the first valid candidate without running any", async () => {
  expect(await grader.firstThatParses(["def f(:", "break", "while True: pass", "x = 1"])).toBe(2);
  expect(await grader.firstThatParses(["if x"])).toBe(-1);
  expect(await grader.firstThatParses([])).toBe(-1);
});

test("a fault of the task is an error, not a score", async () => {
  await expect(grader.grade(taskWith("def test_a():\n    assert (\n"), "")).rejects.toThrow(
    "example/tests.py:2: SyntaxError",
  );
  await expect(grader.grade({ ...task, packages: ["sympy"] }, "")).rejects.toThrow(
    "interject install-packages sympy",
  );
  await expect(grader.grade({ ...task, packages: ["pandsa"] }, "")).rejects.toThrow('Did you mean "pandas"?');
});
