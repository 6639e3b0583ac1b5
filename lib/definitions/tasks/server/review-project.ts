import { testFilesIn } from "@/lib/base/python/project";
import type { Grader } from "@/lib/base/python/server/grader";
import { textFiles } from "@/lib/base/shared/file-tree";
import { imagesNamedIn } from "../statement-images";
import { hasHiddenTests, type ProjectTask } from "../task";
import type { TaskCheck } from "../task-check";

/** What can be wrong with a project, apart from its scores. */
export async function reviewProject(
  grader: Grader,
  task: ProjectTask,
): Promise<Pick<TaskCheck, "problems" | "warnings">> {
  const { id, project } = task;
  const unfit = Object.keys(project.wheels).length > 0 ? await grader.reviewWheels(task) : [];
  if (unfit.length > 0) return { problems: unfit.map((problem) => `${id}: ${problem}`), warnings: [] };

  const collected = testFilesIn(project.hiddenTests);
  const problems = Object.entries(textFiles(project.hiddenTests))
    .filter(([path, text]) => path.endsWith(".py") && !collected.includes(path) && /^def test_/m.test(text))
    .filter(([path]) => !path.endsWith("conftest.py"))
    .map(([path]) => `${id}/tests/${path} has tests that never run. Name the file test_*.py or *_test.py.`);
  const warnings = imagesNamedIn(task.statement)
    .filter((path) => project.images[path] === undefined)
    .map((path) => `${id}/statement.md: the image "${path}" is not in the task, so it is not shown.`);
  if (hasHiddenTests(task)) {
    const { skipped } = await grader.runSolution(task, "hidden");
    warnings.push(
      ...[...skipped].map((test) => `${id}/${test} is skipped or expected to fail, so it does not count.`),
    );
  } else warnings.push(`${id} has no hidden tests, so it is not scored.`);
  if (testFilesIn({ ...task.solution, ...project.readOnly }).length > 0 && hasHiddenTests(task)) {
    const { failures, brokenFiles } = await grader.runSolution(task, "visible");
    const [test, failure] = [...brokenFiles, ...failures].find(([, failure]) => failure !== null) ?? [];
    if (test) warnings.push(`${id}/solution fails the visible test ${test}: ${failure}`);
  }
  return { problems, warnings };
}
