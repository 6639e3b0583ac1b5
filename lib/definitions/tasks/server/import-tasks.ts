import { stringify } from "yaml";
import { importedPackages } from "@/lib/base/python/packages";
import type { Grader } from "@/lib/base/python/server/grader";
import { readRuntime } from "@/lib/base/python/server/runtime";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import { parseTask } from "../parse-task";
import { idFor, titleFor } from "../sources/names";
import { statementFromPlainText } from "../sources/plain-text-statement";
import { readTaskFile } from "../sources/read-task-file";
import type { SourceTask } from "../sources/source-task";
import type { TaskFiles } from "../task";
import type { ImportedTasks, ImportProgress } from "../task-check";
import { checkTask } from "./check-task";

/** Imports a file of one-file tasks. A task that fails is reported, and the rest still import. */
export async function importTasks(
  grader: Grader,
  source: { file: string; text: string },
  onTask?: (progress: ImportProgress) => void,
): Promise<ImportedTasks> {
  const tasks = new Map<string, TaskFiles>();
  const failures: ImportedTasks["failures"] = [];
  const tests: Record<string, number> = {};
  const warnings: string[] = [];
  const entries = readTaskFile(source);
  for (const [index, entry] of entries.entries()) {
    onTask?.({ name: entry.name, position: index + 1, total: entries.length });
    try {
      if ("problem" in entry) throw new AppError("invalid", entry.problem);
      const id = idFor(entry.name);
      if (tasks.has(id))
        throw new AppError("conflict", `An earlier task of ${source.file} has the id "${id}".`);
      const converted = await convert(grader, id, entry.task);
      tasks.set(id, converted.files);
      tests[id] = converted.tests;
      warnings.push(...converted.warnings);
    } catch (error) {
      if (!isAppError(error) || error.code === "unavailable") throw error;
      failures.push({ name: entry.name, error: error.message });
    }
  }
  return { tasks: Object.fromEntries(tasks), tests, failures, warnings };
}

async function convert(
  grader: Grader,
  id: string,
  source: SourceTask,
): Promise<{ files: TaskFiles; tests: number; warnings: string[] }> {
  const code = [source.function_signature, source.solution, source.unit_test].join("\n");
  const settings = {
    format: 1,
    title: titleFor(source.title ?? source.name),
    packages: importedPackages(readRuntime().catalogue, code),
  };
  const filesWith = (tests: string): TaskFiles => ({
    "task.yaml": stringify(settings),
    "statement.md": [statementFromPlainText(source.task_description), source.appendix]
      .filter((part) => part?.trim())
      .join("\n"),
    "starter.py": asFile(source.function_signature),
    "solution.py": asFile(source.solution),
    "tests.py": tests,
  });

  // The source runs a script at the foot of the participant's file, where it sees all their names.
  const separate = await grader.splitChecks(source.unit_test);
  const candidates = [
    ...(separate ? [`from main import *\n\n${separate}`] : []),
    asOneTest(source.unit_test),
  ];
  let firstProblem: AppError | undefined;
  for (const files of candidates.map(filesWith)) {
    try {
      const { solution, problems, warnings } = await checkTask(grader, parseTask(id, files));
      if (problems.length === 0) return { files, tests: solution?.total ?? 0, warnings };
      throw new AppError("invalid", problems.join("\n"));
    } catch (error) {
      if (!isAppError(error)) throw error;
      firstProblem ??= error;
    }
  }
  throw firstProblem;
}

function asFile(code: string): string {
  return `${code}\n`;
}

function asOneTest(script: string): string {
  const literal = asFile(script).replaceAll("\\", "\\\\").replaceAll('"""', '\\"\\"\\"');
  return `import main

SCRIPT = """\\
${literal}"""


def test_script():
    exec(SCRIPT, vars(main))
`;
}
