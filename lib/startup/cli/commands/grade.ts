import type { Command } from "commander";
import type { Score } from "@/lib/base/python/score";
import { printable } from "@/lib/base/shared/printable";
import { printJson } from "../shared/options";

export function registerGrade(program: Command): void {
  program
    .command("grade")
    .description("score a Python file or a folder against a task's tests")
    .argument("<task-dir>", "a task folder")
    .argument("<file-or-folder>", "the code to score")
    .option("--json", "print the score as JSON")
    .action(async (dir: string, file: string, options: { json?: boolean }) => {
      const { readSubmission } = await import("./read-submission");
      const { withGrader } = await import("@/lib/base/python/server/grader");
      const { loadTask } = await import("@/lib/definitions/tasks/server/read-task-folder");
      const task = await loadTask(dir);
      const code = await readSubmission(task, file);
      const score = await withGrader((grader) => grader.grade(task, code));
      if (options.json) printJson(score);
      else console.log(describe(score));
    });
}

function describe(score: Score): string {
  const lines = score.parses
    ? score.subtasks.flatMap(({ title, passed, total, tests }) => [
        `${title}: ${passed}/${total}`,
        ...tests.flatMap(({ name, error }) => (error ? `  ${name}: ${error}`.replace(/\s*\n\s*/g, " ") : [])),
      ])
    : [`The file does not parse. ${score.subtasks[0]?.tests[0]?.error}`];
  return [...lines.map(printable), `Passed ${score.passed} of ${score.total} tests.`].join("\n");
}
