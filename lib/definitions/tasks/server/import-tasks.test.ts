import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { outcomes, taskWith, useGrader } from "@/lib/base/python/server/grader.fixture";
import { checkPaths } from "@/lib/startup/cli/commands/check-paths";
import { parseTask } from "../parse-task";
import { checkTask } from "./check-task";
import { importTaskFiles } from "./import-task-files";
import { importTasks } from "./import-tasks";

const grader = useGrader();
const folder = mkdtempSync(path.join(os.tmpdir(), "import-"));
afterAll(() => rmSync(folder, { recursive: true }));

const square = {
  name: "square",
  task_description: "Square a number.",
  function_signature: "def square(x):",
  unit_test: "assert square(2) == 4\n# Negatives too\nassert square(-3) == 9\nprint('Done')",
  solution: "def square(x):\n    return x * x",
};
const importAll = (...tasks: object[]) =>
  importTasks(grader, { file: "tasks.json", text: JSON.stringify(tasks) });

/** Which tests of the imported task the code passes. */
async function passes(source: Partial<typeof square>, code: string) {
  const { tasks, failures } = await importAll({ ...square, ...source });
  expect(failures).toEqual([]);
  const score = await grader.grade(parseTask("square", tasks.square), code);
  return Object.entries(outcomes(score)).map(
    ([name, error]) => `${name} ${error === "passed" ? "yes" : "no"}`,
  );
}

test("each assertion becomes a test", async () => {
  expect(await passes({}, "square = lambda x: x + x")).toEqual(["test_check_1 yes", "test_check_2 no"]);
});

test("test functions keep their names", async () => {
  const unit_test = `def test_two():\n    assert square(2) == 4\ndef test_three():\n    assert square(3) == 9\nif __name__ == "__main__":\n    test_two()\n    test_three()`;
  expect(await passes({ unit_test }, "square = lambda x: 9")).toEqual(["test_two no", "test_three yes"]);
});

test("a check on shared state repeats the steps before it, but not their verdicts", async () => {
  const source = {
    unit_test: "pile = Pile()\nassert pile.push(1) is True\npile.push(2)\nassert len(pile) == 2",
    solution: "class Pile(list):\n    def push(self, x):\n        return self.append(x) or True",
  };
  expect(await passes(source, "class Pile(list):\n    push = list.append")).toEqual([
    "test_check_1 no",
    "test_check_2 yes",
  ]);
});

test("checks that cannot stand alone stay together", async () => {
  const solution = "tick = iter(range(9)).__next__";
  const unit_test = 'assert tick() == 0, """a\\nb"""\nassert tick() == 1';
  expect(await passes({ solution, unit_test }, solution)).toEqual(["test_script yes"]);
  expect(await passes({ solution, unit_test }, "tick = lambda: 0")).toEqual(["test_script no"]);
});

test("a task gets the packages that it imports, pandas included", async () => {
  const solution =
    "import io, pandas as pd\ndef square(x):\n    return pd.read_csv(io.StringIO(f'a\\n{x}')).a.pow(2).sum()";
  const { tasks } = await importAll({ ...square, solution });
  expect(parseTask("square", tasks.square).packages).toEqual(["pandas"]);
});

test("a task that fails is reported by name with Python's error, and the rest import", async () => {
  const { tasks, failures } = await importAll(
    { ...square, name: "Broken", solution: "def square(x):\n    return x / 0" },
    { ...square, name: "bad script", unit_test: "x = 1\nassert (" },
    { ...square, name: "../Naïve square" },
    { ...square, name: "naive square" },
  );
  expect(Object.keys(tasks)).toEqual(["naive-square"]);
  expect(failures).toEqual([
    {
      name: "Broken",
      error: expect.stringContaining("ZeroDivisionError: division by zero (solution.py, line 2)"),
    },
    { name: "bad script", error: expect.stringContaining("SyntaxError: '(' was never closed") },
    { name: "naive square", error: expect.stringContaining("An earlier task") },
  ]);
});

test("imported folders pass the check, and a second import does not undo an edit", async () => {
  const file = path.join(folder, "square.json");
  const options = { files: [path.join(folder, "absent.csv"), file], out: path.join(folder, "out") };
  const solution = path.join(options.out, "square", "solution.py");
  const problems = async () => {
    const found = [];
    for await (const result of checkPaths(grader, [options.out])) found.push(result.problems);
    return found;
  };
  writeFileSync(file, JSON.stringify(square));
  expect(await importTaskFiles(grader, options)).toEqual({
    imported: [{ id: "square", folder: path.dirname(solution), tests: 2 }],
    failures: [{ name: "absent.csv", error: expect.stringContaining("does not exist") }],
    warnings: [],
  });
  expect(await problems()).toEqual([[]]);

  writeFileSync(solution, "square = abs");
  expect((await importTaskFiles(grader, options)).failures[1].error).toContain("--force");
  expect(readFileSync(solution, "utf8")).toBe("square = abs");
  expect((await problems())[0][0]).toContain("square/solution.py fails test_check_1: AssertionError");

  await importTaskFiles(grader, { ...options, force: true });
  expect(await problems()).toEqual([[]]);
  rmSync(solution);
  expect(await problems()).toEqual([[`${solution} does not exist.`]]);
});

test("the check refuses a starter that passes, and warns of a test that needs no code", async () => {
  expect(await checkTask(grader, taskWith("def test_nothing(): pass"))).toMatchObject({
    problems: ["example/starter.py already passes every test."],
    warnings: ["example/tests.py: test_nothing passes on an empty file."],
  });
});

test("an import warns of a starter that passes some tests", async () => {
  const { tasks, warnings } = await importAll({
    ...square,
    function_signature: "def square(x):\n    return 4",
  });
  expect(Object.keys(tasks)).toEqual(["square"]);
  expect(warnings).toEqual(["square/starter.py already passes 1 of 2 tests, so doing nothing earns points."]);
});

test.each([
  [
    "class TestMore:\n    def test_b(self): assert main.f() == 2",
    "3: The tests in class TestMore are never run",
  ],
  [
    "import unittest\nclass More(unittest.TestCase):\n    def testB(self): self.fail()",
    "4: The tests in class More are never run",
  ],
  ["def check_test(): assert False", "3: check_test is never run"],
  ["def test_b(): assert (main.f() == 2, 'wrong')", "3: This assert is always true"],
])("the check names a test that would be ignored (%#)", async (extra, problem) => {
  const task = taskWith(`import main\ndef test_a(): assert main.f()\n${extra}`, {
    solution: "f = lambda: 1",
  });
  expect((await checkTask(grader, task)).problems).toEqual([
    expect.stringContaining(`example/tests.py:${problem}`),
  ]);
});
