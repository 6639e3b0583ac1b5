import type { Score } from "@/lib/base/python/score";
import type { Grader } from "@/lib/base/python/server/grader";
import { isAppError } from "@/lib/base/shared/errors";
import type { Task } from "../task";
import type { TaskCheck } from "../task-check";

const MAX_FAILURES_LISTED = 5;

/** A task's solution must pass every test, its starter must not, and every check must really run. */
export async function checkTask(grader: Grader, task: Task): Promise<TaskCheck> {
  try {
    const solution = await grader.grade(task, task.solution);
    const starter = await grader.grade(task, task.starter);
    const empty = await grader.grade(task, "");
    const flaws = await grader.reviewTests(task.tests);
    const problems = [
      ...flaws.map(({ line, message }) => `${task.id}/tests.py:${line}: ${message}`),
      ...solutionProblems(task, solution),
    ];
    if (starter.passed === starter.total) problems.push(`${task.id}/starter.py already passes every test.`);
    const free = testsOf(empty).filter(({ passed }) => passed);
    const warnings = free.map(({ name }) => `${task.id}/tests.py: ${name} passes on an empty file.`);
    if (starter.passed > free.length && starter.passed < starter.total) {
      warnings.push(
        `${task.id}/starter.py already passes ${starter.passed} of ${starter.total} tests, so doing nothing earns points.`,
      );
    }
    return { solution, starter, problems, warnings };
  } catch (error) {
    if (!isAppError(error, "invalid")) throw error;
    return { solution: null, starter: null, problems: [error.message], warnings: [] };
  }
}

function solutionProblems(task: Task, score: Score): string[] {
  // Tests that fail for one reason, such as a syntax error, make one problem.
  const namesByError = new Map<string, string[]>();
  for (const { name, error } of testsOf(score)) {
    if (error) namesByError.set(error, [...(namesByError.get(error) ?? []), name]);
  }
  return [...namesByError].slice(0, MAX_FAILURES_LISTED).map(([error, [first, ...others]]) => {
    const tests = others.length > 0 ? `${first} and ${others.length} more` : first;
    return `${task.id}/solution.py fails ${tests}: ${error.replace("(main.py, ", "(solution.py, ")}`;
  });
}

function testsOf(score: Score): Score["subtasks"][number]["tests"] {
  return score.subtasks.flatMap((subtask) => subtask.tests);
}
