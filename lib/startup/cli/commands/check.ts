import type { Command } from "commander";
import { AppError } from "@/lib/base/shared/errors";
import { printJson } from "../shared/options";
import type { PathCheck } from "./check-paths";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("validate study files and tasks, and run each task's solution and starter")
    .argument("<path...>", "study files, task folders, or folders of either")
    .option("--json", "print the results as JSON")
    .action(async (paths: string[], options: { json?: boolean }) => {
      const { withGrader } = await import("@/lib/base/python/server/grader");
      const { checkPaths } = await import("./check-paths");
      const results: PathCheck[] = [];
      await withGrader(async (grader) => {
        for await (const result of checkPaths(grader, paths)) {
          results.push(result);
          (options.json ? console.error : console.log)(describe(result));
        }
      });
      const problems = results.flatMap((result) => result.problems);
      if (options.json) printJson({ ok: problems.length === 0, results });
      if (problems.length > 0) throw new AppError("invalid", ["The check failed.", ...problems].join("\n"));
    });
}

function describe({ name, solution, starter, problems, warnings }: PathCheck): string {
  const scores =
    solution && starter
      ? ` (solution ${solution.passed}/${solution.total}, starter ${starter.passed}/${starter.total})`
      : "";
  const verdict = `${problems.length > 0 ? "FAILED" : "ok    "} ${name}${scores}`;
  return [verdict, ...warnings.map((warning) => `       Warning: ${warning}`)].join("\n");
}
