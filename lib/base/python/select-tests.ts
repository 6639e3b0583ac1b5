import { AppError } from "@/lib/base/shared/errors";
import { fitsPattern } from "@/lib/base/shared/glob";
import type { ProjectSuite } from "./project";

const MAX_TESTS = 1000;

/** Gives each of a project's tests, named as `test_cart.py::TestTotal::test_empty[0]`, to one sub-task. */
export function selectTests(
  { id, subtasks }: Pick<ProjectSuite, "id" | "subtasks">,
  names: readonly string[],
): { name: string; subtask: string }[] {
  const problem = (message: string): AppError => new AppError("invalid", `${id}/task.yaml: ${message}`);
  if (names.length > MAX_TESTS)
    throw new AppError("invalid", `${id} has ${names.length} tests, and the limit is ${MAX_TESTS}.`);
  const tests = names.map((name) => {
    const owner = subtasks.find((subtask) =>
      (subtask.tests ?? defaultPatterns(subtask.id, subtasks.length)).some((pattern) =>
        selects(pattern, name),
      ),
    );
    if (!owner)
      throw problem(`${name} belongs to no sub-task. Add it, or its file, to a sub-task's "tests".`);
    return { name, subtask: owner.id };
  });
  const untested = subtasks.find((subtask) => !tests.some((test) => test.subtask === subtask.id));
  if (untested) throw problem(`the sub-task "${untested.id}" selects no test.`);
  return tests;
}

function defaultPatterns(subtask: string, count: number): string[] {
  const name = `test_${subtask.replaceAll("-", "_")}`;
  return count === 1 ? ["*"] : [`${name}.py`, name, `${name}_*`];
}

/** A pattern names a file, class or function, or a run of these such as `test_cart.py::TestTotal`. */
function selects(pattern: string, name: string): boolean {
  const wanted = pattern.replace(/^tests\//, "");
  const parts = name.replace(/\[.*/s, "").split("::");
  const runs = parts.flatMap((_, start) =>
    parts.slice(start).map((_, more) => parts.slice(start, start + more + 1)),
  );
  return (
    name.endsWith(`::${wanted}`) || name === wanted || runs.some((run) => fitsPattern(run.join("::"), wanted))
  );
}
