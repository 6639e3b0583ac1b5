import { expect, test } from "vitest";
import { listTests } from "@/lib/base/python/list-tests";
import { parseTask } from "./parse-task";

const YAML = `format: 1
title: Sums
packages: [Pandas]
subtasks:
  - { id: add, title: Adding }
  - { id: add-many, title: Adding many }
`;
const files = {
  "task.yaml": YAML,
  "statement.md": "Add.\n",
  "starter.py": "",
  "solution.py": "add = sum\n",
  "tests.py": "def test_add_two(): pass\n\ndef test_add_many_zeros(): pass\n",
};

test("a test belongs to the sub-task with the longest matching id", () => {
  const task = parseTask("sums", files);
  expect(task).toMatchObject({ title: "Sums", packages: ["pandas"], cpuSeconds: 2 });
  expect(listTests(task)).toEqual([
    { name: "test_add_two", subtask: "add" },
    { name: "test_add_many_zeros", subtask: "add-many" },
  ]);
});

test("without sub-tasks any test name will do, but not one in a string, a comment or a class", () => {
  const tests = `# it's """\nTEXT = '''\ndef test_quoted(): pass\n'''\nclass A:\n    def test_method(self): pass\ndef test_größe(): "'''"\ndef test_last(): pass`;
  const task = parseTask("sums", {
    ...files,
    "task.yaml": "format: 1\ntitle: Sums\npackages:\n",
    "tests.py": tests,
  });
  expect(listTests(task).map(({ name }) => name)).toEqual(["test_größe", "test_last"]);
});

test("files saved on Windows read the same", () => {
  const saved = Object.entries(files).map(([name, text]) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
  expect(parseTask("sums", Object.fromEntries(saved))).toEqual(parseTask("sums", files));
});

test.each([
  [
    "task.yaml",
    YAML.replace("packages", "pakages"),
    'sums/task.yaml:3: Unknown key "pakages". Did you mean "packages"?',
  ],
  ["task.yaml", YAML.replace("format: 1", "format: 3"), "sums/task.yaml:1: format: must be 1"],
  [
    "task.yaml",
    `${YAML}  - { id: add_many, title: Again }`,
    "sums/task.yaml:7: subtasks.2.id: is used twice",
  ],
  ["task.yaml", `${YAML}  - { id: take, title: Taking }`, "no test's name starts with test_take_"],
  [
    "tests.py",
    `${files["tests.py"]}def test_other(): pass`,
    "sums/tests.py:4: test_other belongs to no sub-task",
  ],
  [
    "tests.py",
    `${files["tests.py"]}def test_add_two(): pass`,
    "sums/tests.py:4: Two tests are named test_add_two",
  ],
  ["tests.py", "async def test_add(): pass", "must be a plain function"],
  ["tests.py", "assert True", "There are no tests"],
  [
    "tests.py",
    Array.from({ length: 201 }, (_, n) => `def test_add_${n}(): pass\n`).join(""),
    "at most 200 tests",
  ],
  ["statement.md", " \n", "sums/statement.md is empty"],
  ["solution.py", "#".repeat(200_001), "sums/solution.py has more than 200000 characters"],
])("a bad %s is refused with its cause (%#)", (name, text, message) => {
  expect(() => parseTask("sums", { ...files, [name]: text })).toThrow(message);
});

test("an id must be safe as a folder's name", () => {
  expect(() => parseTask("../sums", files)).toThrow("cannot be a task's id");
});
