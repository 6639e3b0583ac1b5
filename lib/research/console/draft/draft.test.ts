import { expect, test } from "vitest";
import { newProject, newTask } from "../tasks/new-task";
import { changesBetween, mergeDrafts, versionChanges } from "./draft";

const base = { yaml: "a: 1\nb: 1\nc: 1\n", tasks: { sums: newTask("sums") } };
const withTests = (text: string) => ({ ...base, tasks: { sums: { ...base.tasks.sums, "tests.py": text } } });

test("changes name the files that differ", () => {
  expect(changesBetween(base, withTests("new"))).toEqual([
    { file: "tasks/sums/tests.py", before: base.tasks.sums["tests.py"], after: "new" },
  ]);
});

test("two people's changes to different lines and tasks are both kept", () => {
  const mine = { ...withTests("mine"), yaml: "a: 2\nb: 1\nc: 1\n" };
  const theirs = { yaml: "a: 1\nb: 1\nc: 3\n", tasks: { ...base.tasks, more: newTask("more") } };
  expect(mergeDrafts({ base, mine, theirs }, "theirs")).toEqual({
    files: { yaml: "a: 2\nb: 1\nc: 3\n", tasks: { ...mine.tasks, more: newTask("more") } },
    clashes: [],
  });
});

test("a line that both changed is a clash, and goes to the side that is chosen", () => {
  const sides = {
    base,
    mine: { ...base, yaml: "a: 2\nb: 1\nc: 1\n" },
    theirs: { ...base, yaml: "a: 3\nb: 1\nc: 1\n" },
  };
  expect(mergeDrafts(sides, "mine")).toEqual({ files: sides.mine, clashes: ["study.yaml"] });
  expect(mergeDrafts(sides, "theirs").files).toEqual(sides.theirs);
});

test("a removed task stays removed, unless the other side edited it", () => {
  const theirs = { ...base, tasks: {} };
  expect(mergeDrafts({ base, mine: base, theirs }, "mine")).toEqual({ files: theirs, clashes: [] });
  const mine = withTests("mine");
  expect(mergeDrafts({ base, mine, theirs }, "mine")).toEqual({ files: mine, clashes: ["tasks/sums"] });
});

const project = (changes = {}) => {
  const files = { ...newProject("sums"), "plot.png": { base64: "AAAA" }, ...changes };
  return { yaml: "", tasks: { sums: JSON.parse(JSON.stringify(files)) } };
};

test("a wheel that saving fetched is a change between versions, but not an unsaved one", () => {
  const saved = project({ "wheels/pypi/pad-1.0-py3-none-any.whl": { base64: "AAAA" } });
  expect(changesBetween(saved, project())).toEqual([]);
  expect(versionChanges(project(), saved)).toHaveLength(1);
});

test("a merge keeps the files that each side added to a project or deleted from it", () => {
  const [mine, theirs] = [
    { "starter/a.py": "", "starter/main.py": undefined },
    { "plot.png": { base64: "BBBB" } },
  ];
  expect(mergeDrafts({ base: project(), mine: project(mine), theirs: project(theirs) }, "mine")).toEqual({
    files: project({ ...mine, ...theirs }),
    clashes: [],
  });
});

test("a file that one side deleted and the other changed is a clash, and so is an image that both changed", () => {
  const mine = project({ "starter/main.py": undefined, "plot.png": { base64: "BBBB" } });
  const theirs = project({ "starter/main.py": "pass", "plot.png": { base64: "CCCC" } });
  expect(mergeDrafts({ base: project(), mine, theirs }, "mine").files).toEqual(mine);
  expect(mergeDrafts({ base: project(), mine, theirs }, "theirs")).toEqual({
    files: theirs,
    clashes: ["tasks/sums/plot.png", "tasks/sums/starter/main.py"],
  });
});
