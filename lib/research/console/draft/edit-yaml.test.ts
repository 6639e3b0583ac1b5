import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { editYaml, readYaml, valueAt } from "./edit-yaml";

const STUDY = readFileSync("studies/need-help.yaml", "utf8");
const commentsOf = (yaml: string) => yaml.split("\n").filter((line) => line.startsWith("#"));

function leaves(value, path = []) {
  if (typeof value !== "object") return [path];
  return Object.entries(value).flatMap(([key, child]) =>
    leaves(child, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

test("an edit changes its own value and no other, and keeps every comment", () => {
  const awkward = fc.constantFrom(
    "007",
    "no",
    "a: b",
    "task #1",
    "- x",
    " padded ",
    "two\nlines\n",
    "\n  indented",
    "*alias",
    "'\"",
    "null",
    "😀",
    "- [ ] box",
  );
  const edit = fc.record({
    path: fc.constantFrom(...leaves(readYaml(STUDY))),
    value: fc.oneof(awkward, fc.string({ unit: "grapheme" })),
  });
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const expected = readYaml(STUDY);
      for (const { path, value } of edits) valueAt(expected, path.slice(0, -1))[path.at(-1)] = value;
      const edited = edits.reduce((yaml, one) => editYaml(yaml, [one]), STUDY);
      expect(readYaml(edited)).toEqual(expected);
      expect(commentsOf(edited)).toEqual(commentsOf(STUDY));
    }),
    { seed: 4, numRuns: 40 },
  );
});

test("only the edited line differs", () => {
  const edited = editYaml(STUDY, [{ path: ["tasks", "skipAfterMinutes"], value: 4 }]);
  expect(edited).toBe(STUDY.replace("skipAfterMinutes: 10", "skipAfterMinutes: 4"));
});

test("a comment beside a value, and a layout of one's own, stay", () => {
  const yaml = "title:    Old   # shown to participants\nseed:   7\n";
  expect(editYaml(yaml, [{ path: ["title"], value: "New" }])).toBe(
    "title: New # shown to participants\nseed:   7\n",
  );
});

test.each([
  ["tasks:\n    order: fixed\n    runSeconds: 5\n", ["tasks", "runSeconds"]],
  ["periods:\n- minutes: 5\n  tasksPerType: 1\n", ["periods", 0, "minutes"]],
])("the indentation of %j stays", (yaml, path) => {
  expect(editYaml(yaml, [{ path, value: 6 }])).toBe(yaml.replace("5", "6"));
});

test.each(["baseline", "suggest", "persistent"])("a model that aliases share changes in %s alone", (id) => {
  const { conditions } = readYaml(
    editYaml(STUDY, [{ path: ["conditions", id, "assistant", "model", "name"], value: "other" }]),
  );
  for (const [name, { assistant }] of Object.entries(conditions)) {
    expect(assistant.model).toEqual({ endpoint: "default", name: name === id ? "other" : undefined });
  }
});

test("a key that << brings in can be removed from one place", () => {
  const yaml = "a: &shared { x: 1, y: 2 }\nb:\n  <<: *shared\n  z: 3\n";
  expect(readYaml(editYaml(yaml, [{ path: ["b", "x"], value: undefined }]))).toEqual({
    a: { x: 1, y: 2 },
    b: { y: 2, z: 3 },
  });
});

test("moving an item above its anchor leaves no alias dangling", () => {
  const yaml = "list:\n  - { options: &scale [a, b] }\n  - { id: second, options: *scale }\n";
  expect(readYaml(editYaml(yaml, [{ path: ["list", 1], moveTo: 0 }])).list).toEqual([
    { id: "second", options: ["a", "b"] },
    { options: ["a", "b"] },
  ]);
});

test("a code that looks like a number survives an edit of its line", () => {
  const edited = editYaml("recruitment: { completionCode: 00123, cap: 5 }\n", [
    { path: ["recruitment", "cap"], value: 6 },
  ]);
  expect(readYaml(edited).recruitment).toEqual({ completionCode: "00123", cap: 6 });
});

test.each(["", "just text", "- a list", "a: [", "a: &loop [*loop]"])("%j is no document to edit", (yaml) => {
  expect(readYaml(yaml)).toBeNull();
});
