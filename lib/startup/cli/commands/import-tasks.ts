import type { Command } from "commander";
import { counted } from "@/lib/base/shared/counted";
import { AppError } from "@/lib/base/shared/errors";
import type { ImportProgress } from "@/lib/definitions/tasks/task-check";
import { printJson } from "../shared/options";

export function registerImportTasks(program: Command): void {
  program
    .command("import-tasks")
    .description(
      "make task folders from Exercism, HumanEval, MBPP, RealHumanEval or a project with pytest tests",
    )
    .argument("<path...>", "folders, or CSV, JSON or JSON Lines files")
    .requiredOption("--out <dir>", "the folder in which to make a folder for each task")
    .option("--force", "replace task folders that exist and differ")
    .option("--json", "print the outcome as JSON")
    .action(async (files: string[], options: { out: string; force?: boolean; json?: boolean }) => {
      const { withGrader } = await import("@/lib/base/python/server/grader");
      const { importTaskFiles } = await import("@/lib/definitions/tasks/server/import-task-files");
      const onTask = ({ name, position, total }: ImportProgress): void =>
        console.error(`Checking ${name} (${position} of ${total})`);
      const { imported, failures, warnings } = await withGrader((grader) =>
        importTaskFiles(grader, { ...options, files, onTask }),
      );
      if (options.json) printJson({ imported, failures, warnings });
      else for (const { folder, tests } of imported) console.log(`${folder}: ${counted(tests, "test")}`);
      if (!options.json) for (const warning of warnings) console.error(`Warning: ${warning}`);
      if (failures.length > 0) {
        const causes = failures.map(({ name, error }) => `${name}: ${error}`);
        throw new AppError(
          "invalid",
          [`${imported.length} imported, ${failures.length} failed.`, ...causes].join("\n"),
        );
      }
    });
}
