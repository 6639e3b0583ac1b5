import { stringify } from "yaml";
import { DEFAULT_CPU_SECONDS } from "@/lib/base/python/list-tests";
import type { Grader } from "@/lib/base/python/server/grader";
import { readRuntime } from "@/lib/base/python/server/runtime";
import { AppError, isAppError } from "@/lib/base/shared/errors";
import type { Content } from "@/lib/base/shared/file-tree";
import { parseProject } from "../parse-project";
import { parseTask } from "../parse-task";
import { projectPackages } from "../sources/project-packages";
import type { SourceProject } from "../sources/source-project";
import { stubFunctions } from "../sources/stub-functions";
import type { ProjectTask, TaskFiles } from "../task";
import type { ImportedTasks, TaskCheck } from "../task-check";
import { checkTask } from "./check-task";
import { withWheels } from "./with-wheels";

/** A task gets the first of these that is at least twice what its solution needs. */
const CPU_LIMITS = [DEFAULT_CPU_SECONDS, 10, 60];
const TOO_SLOW = /^TimeoutError: took more than/;

export interface ImportServices {
  grader: Grader;
  env: Record<string, string | undefined>;
}

/** Makes a task of an exercise or a project folder. It rejects unless the task passes its check. */
export async function importProject(
  { grader, env }: ImportServices,
  source: SourceProject,
): Promise<ImportedTasks> {
  const { id } = source;
  const { packages, warnings } = projectPackages(readRuntime().catalogue, source);
  const yamlWith = (cpuSeconds: number): string =>
    stringify({
      format: 2,
      ...source.settings,
      ...(packages.length > 0 && { packages }),
      ...(cpuSeconds !== DEFAULT_CPU_SECONDS && { cpuSeconds }),
    });
  let files = await withFetchedWheels(
    id,
    { ...source.files, "task.yaml": yamlWith(DEFAULT_CPU_SECONDS) },
    env,
  );
  const hasSolution = Object.keys(files).some((path) => path.startsWith("solution/"));
  if (!hasSolution) {
    files = withDerivedStarter(files, parseProject(id, files));
    warnings.push(
      `${id} has no solution/, so its code became the solution, and the starter is that code without the bodies of its functions. Put back what participants should be given.`,
    );
  }

  const { check, cpuSeconds } = await checkWithEnoughTime(grader, parseProject(id, files));
  if (check.problems.length > 0)
    throw new AppError("invalid", (hasSolution ? check.problems : withoutSolution(id, check)).join("\n"));
  if (cpuSeconds !== DEFAULT_CPU_SECONDS)
    warnings.push(`${id} has a slow solution, so cpuSeconds is ${cpuSeconds}.`);
  return imported(id, { ...files, "task.yaml": yamlWith(cpuSeconds) }, check, warnings);
}

/** Takes a task folder as it is, if it passes its check. */
export async function importTask(
  { grader, env }: ImportServices,
  id: string,
  files: TaskFiles,
): Promise<ImportedTasks> {
  const check = await checkTask(grader, parseTask(id, await withFetchedWheels(id, files, env)));
  if (check.problems.length > 0) throw new AppError("invalid", check.problems.join("\n"));
  return imported(id, files, check, []);
}

function imported(id: string, files: TaskFiles, check: TaskCheck, warnings: string[]): ImportedTasks {
  return {
    tasks: { [id]: files },
    tests: { [id]: check.solution?.total ?? 0 },
    failures: [],
    warnings: [...warnings, ...check.warnings],
  };
}

/** An index that cannot be reached fails only the tasks that need it. */
function withFetchedWheels(id: string, files: TaskFiles, env: ImportServices["env"]): Promise<TaskFiles> {
  return withWheels(id, files, { env }).catch((error: unknown) => {
    throw isAppError(error, "unavailable") ? new AppError("invalid", error.message) : error;
  });
}

function withDerivedStarter(files: TaskFiles, { starter }: ProjectTask): TaskFiles {
  const result: Record<string, Content> = { ...files };
  for (const [path, code] of Object.entries(starter)) {
    const stubbed = path.endsWith(".py") ? stubFunctions(code) : code;
    if (stubbed !== code) Object.assign(result, { [`starter/${path}`]: stubbed, [`solution/${path}`]: code });
  }
  return result;
}

async function checkWithEnoughTime(
  grader: Grader,
  task: ProjectTask,
  [cpuSeconds = DEFAULT_CPU_SECONDS, ...longer] = CPU_LIMITS,
): Promise<{ check: TaskCheck; cpuSeconds: number }> {
  const check = await checkTask(grader, { ...task, cpuSeconds: cpuSeconds / 2 });
  const errors =
    check.solution?.subtasks.flatMap(({ tests }) => tests.flatMap(({ error }) => error ?? [])) ?? [];
  const isOnlySlow = errors.length > 0 && errors.every((error) => TOO_SLOW.test(error));
  return isOnlySlow && longer.length > 0 ? checkWithEnoughTime(grader, task, longer) : { check, cpuSeconds };
}

/** The check speaks of a solution and a starter, and this folder had only its code. */
function withoutSolution(id: string, { solution, problems }: TaskCheck): string[] {
  // The tests never ran, as when a package cannot run here.
  if (!solution && !problems.some((problem) => problem.includes(" with the solution:"))) return problems;
  const causes = problems.map((problem) =>
    problem.replace(`${id}/solution fails`, "It fails").replace(" with the solution:", ":"),
  );
  if (solution && solution.passed === solution.total)
    return [
      "Its code passes the tests even without the bodies of its functions. Move the finished files to a folder named solution/, and leave unfinished ones in their place.",
    ];
  return [
    "Its code does not pass its tests. If it is the starter, add a folder named solution/ with the finished version of each file that must change.",
    ...causes,
  ];
}
