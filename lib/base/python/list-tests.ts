import { AppError } from "@/lib/base/shared/errors";

const MAX_TESTS = 200;
export const DEFAULT_CPU_SECONDS = 2;

/** The part of a task that grading needs. */
export interface TestSuite {
  id: string;
  /** Pyodide packages that the task may import. */
  packages: string[];
  subtasks: { id: string; title: string }[];
  /** The CPU time that each test may take. */
  cpuSeconds?: number;
  tests: string;
}

/** Comments and strings, so that what they hold is passed over, and top-level test functions. */
const TOKENS =
  /#.*|"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^\\"\n])*"|'(?:\\[\s\S]|[^\\'\n])*'|^(async +)?def +(test_[\p{ID_Continue}]*)/gmu;

/**
 * The test functions of a task, in order. `test_<sub-task id>_…` belongs to that sub-task; where there is only
 * one sub-task, every test does.
 */
export function listTests(
  task: Pick<TestSuite, "id" | "subtasks" | "tests">,
): { name: string; subtask: string }[] {
  const prefixes = task.subtasks
    .map(({ id }) => ({ id, prefix: `test_${id.replaceAll("-", "_")}_` }))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const tests: { name: string; subtask: string }[] = [];
  const problem = (offset: number, message: string): AppError =>
    new AppError(
      "invalid",
      `${task.id}/tests.py:${task.tests.slice(0, offset).split("\n").length}: ${message}`,
    );

  for (const { 1: isAsync, 2: name, index } of task.tests.matchAll(TOKENS)) {
    if (!name) continue;
    if (isAsync) throw problem(index, `${name} must be a plain function, not an async one.`);
    if (tests.some((test) => test.name === name)) throw problem(index, `Two tests are named ${name}.`);
    if (tests.length === MAX_TESTS) throw problem(index, `A task can have at most ${MAX_TESTS} tests.`);
    const owner = prefixes.find(({ prefix }) => prefixes.length === 1 || `${name}_`.startsWith(prefix));
    if (!owner) {
      const starts = prefixes.map(({ prefix }) => prefix).sort();
      throw problem(
        index,
        `${name} belongs to no sub-task. Start its name with one of: ${starts.join(", ")}.`,
      );
    }
    tests.push({ name, subtask: owner.id });
  }
  if (tests.length === 0) throw problem(0, 'There are no tests. Write each as a function "def test_…():".');
  return tests;
}
