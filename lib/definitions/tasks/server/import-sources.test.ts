import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { outcomes, useGrader } from "@/lib/base/python/server/grader.fixture";
import { EXERCISE, HUMANEVAL, MBPP, MEAN, PROJECT, useScratch } from "../sources/sources.fixture";
import { importTaskFiles } from "./import-task-files";
import { loadTask, writeTaskFolder } from "./read-task-folder";

const grader = useGrader();
const at = useScratch();

test("HumanEval and MBPP tasks get a test for each assertion, and a starter with the signature", async () => {
  writeFileSync(at("both.jsonl.gz"), gzipSync(`${JSON.stringify(HUMANEVAL)}\n${JSON.stringify(MBPP)}\n`));
  expect(await importTaskFiles(grader, { files: [at("both.jsonl.gz")], out: at("out") })).toMatchObject({
    imported: [
      { id: "humaneval-7", tests: 2 },
      { id: "mbpp-12", tests: 2 },
    ],
    failures: [],
    warnings: [],
  });
  const humanEval = await loadTask(at("out/humaneval-7"));
  expect(humanEval).toMatchObject({
    title: "Last word",
    statement: expect.stringContaining("Return the last word."),
  });
  expect((await grader.grade(humanEval, "def last_word(text): return text")).passed).toBe(1);

  const mbpp = await loadTask(at("out/mbpp-12"));
  expect(mbpp.statement).toContain("def length(pair, scale={'by': 1}):\n");
  expect(mbpp.starter).toMatch(/^class Pair:\n.+\n\n\ndef length\(pair, scale=\{'by': 1\}\):\n {4}pass\n$/);
  // The tests use math, which a participant need not import.
  const answer = mbpp.starter.replace("pass", "return (pair.x ** 2 + pair.y ** 2) ** 0.5");
  expect((await grader.grade(mbpp, answer)).passed).toBe(2);
});

test("an exercise becomes a task named after its folder, and never replaces that folder", async () => {
  await writeTaskFolder(at("practice/egg-box"), EXERCISE);
  await writeTaskFolder(at("out/egg-box"), { "task.yaml": "format: 2", "tests/test_old.py": "" });
  const options = { files: [at("practice")], force: true };
  expect((await importTaskFiles(grader, { ...options, out: at("out") })).imported).toEqual([
    { id: "egg-box", folder: at("out/egg-box"), tests: 2 },
  ]);
  expect(existsSync(at("out/egg-box/tests/test_old.py"))).toBe(false);
  const score = await grader.grade(await loadTask(at("out/egg-box")), {
    "egg_box.py": "boxes = lambda eggs: 1",
  });
  expect(Object.values(outcomes(score))).toEqual(["passed", expect.stringContaining("1 != 2")]);

  const { failures } = await importTaskFiles(grader, { ...options, out: at("practice") });
  expect(failures[0].error).toContain("It holds what is being imported");
});

test("a project's code is the solution if it passes, and otherwise needs one", async () => {
  await writeTaskFolder(at("done"), PROJECT);
  await writeTaskFolder(at("undone"), {
    ...PROJECT,
    "src/stats/mean.py": "def mean(values):\n    return 0\n",
  });
  const report = await importTaskFiles(grader, { files: [at("done"), at("undone")], out: at("out") });
  expect(report.imported).toMatchObject([{ id: "done", tests: 1 }]);
  expect(report.warnings).toContainEqual(expect.stringContaining("done has no solution/"));
  expect(readFileSync(at("out/done/solution/src/stats/mean.py"), "utf8")).toBe(MEAN);
  expect(readFileSync(at("out/done/starter/src/stats/mean.py"), "utf8")).toBe(
    MEAN.replace(/return.*/, "raise NotImplementedError"),
  );
  expect(report.failures).toEqual([
    {
      name: "undone",
      error: expect.stringMatching(/add a folder named solution\/.*It fails test_mean.py::test_mean/s),
    },
  ]);
});
