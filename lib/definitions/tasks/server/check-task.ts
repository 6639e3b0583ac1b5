import type { Score } from "@/lib/base/python/score";
import type { Grader } from "@/lib/base/python/server/grader";
import { isAppError } from "@/lib/base/shared/errors";
import { hasHiddenTests, type OneFileTask, type ProjectTask, type Task } from "../task";
import type { TaskCheck } from "../task-check";
import { reviewProject } from "./review-project";

const MAX_FAILURES_LISTED = 5;

/** A task's solution must pass every test, its starter must not, and every check must really run. */
export async function checkTask(grader: Grader, task: Task): Promise<TaskCheck> {
  try {
    return await (task.project ? checkProject(grader, task) : checkOneFile(grader, task));
  } catch (error) {
    if (!isAppError(error, "invalid")) throw error;
    return { solution: null, starter: null, problems: [error.message], warnings: [] };
  }
}

async function checkOneFile(grader: Grader, task: OneFileTask): Promise<TaskCheck> {
  const scores = await scoresOf(grader, task);
  const free = testsOf(await grader.grade(task, "")).filter(({ passed }) => passed);
  const flaws = await grader.reviewTests(task.tests);
  return judged(task, scores, free.length, {
    problems: flaws.map(({ line, message }) => `${task.id}/tests.py:${line}: ${message}`),
    warnings: free.map(({ name }) => `${task.id}/tests.py: ${name} passes on an empty file.`),
  });
}

async function checkProject(grader: Grader, task: ProjectTask): Promise<TaskCheck> {
  const review = await reviewProject(grader, task);
  if (review.problems.length > 0 || !hasHiddenTests(task))
    return { solution: null, starter: null, ...review };
  return judged(task, await scoresOf(grader, task), 0, review);
}

type Scores = Record<"solution" | "starter", Score>;

async function scoresOf(grader: Grader, task: Task): Promise<Scores> {
  return {
    solution: await grader.grade(task, task.solution),
    starter: await grader.grade(task, task.starter),
  };
}

/** `free` tests pass on any code, and already have a warning each. */
function judged(
  task: Task,
  scores: Scores,
  free: number,
  review: Pick<TaskCheck, "problems" | "warnings">,
): TaskCheck {
  const { passed, total } = scores.starter;
  const starter = `${task.id}/starter${task.project ? "" : ".py"}`;
  const problems = [...review.problems, ...solutionProblems(task, scores.solution)];
  const warnings = [...review.warnings];
  if (passed === total) problems.push(`${starter} already passes every test.`);
  else if (passed > free)
    warnings.push(`${starter} already passes ${passed} of ${total} tests, so doing nothing earns points.`);
  return { ...scores, problems, warnings };
}

function solutionProblems(task: Task, score: Score): string[] {
  // Tests that fail for one reason, such as a syntax error, make one problem.
  const namesByError = new Map<string, string[]>();
  for (const { name, error } of testsOf(score)) {
    if (error) namesByError.set(error, [...(namesByError.get(error) ?? []), name]);
  }
  return [...namesByError].slice(0, MAX_FAILURES_LISTED).map(([error, [first, ...others]]) => {
    const tests = others.length > 0 ? `${first} and ${others.length} more` : first;
    if (task.project) return `${task.id}/solution fails ${tests}: ${error}`;
    return `${task.id}/solution.py fails ${tests}: ${error.replace("(main.py, ", "(solution.py, ")}`;
  });
}

function testsOf(score: Score): Score["subtasks"][number]["tests"] {
  return score.subtasks.flatMap((subtask) => subtask.tests);
}
