import { AppError } from "@/lib/base/shared/errors";
import { filterTree, inFolder } from "@/lib/base/shared/file-tree";
import { mapValues } from "@/lib/base/shared/map-values";
import { PYTEST } from "../packages";
import { filesToGrade, modulesIn, type ProjectSuite, testFilesIn } from "../project";
import type { Score } from "../score";
import { selectTests } from "../select-tests";
import type { ProjectJob, ProjectResults } from "./child/protocol";
import type { Lane, Pool } from "./pool";
import { tally } from "./tally";

type TextFiles = ProjectSuite["starter"];

const NO_TESTS: Score = { passed: 0, total: 0, parses: true, subtasks: [] };

/** Grades projects against the tests that their solution's run finds, so that no code can change the total. */
export class ProjectGrader {
  private readonly solutionRuns = new WeakMap<ProjectSuite, Promise<ProjectResults>>();

  constructor(private readonly pool: Pool) {}

  async grade(task: ProjectSuite, code: TextFiles, lane: Lane = "usual"): Promise<Score> {
    if (testFilesIn(task.project.hiddenTests).length === 0) return NO_TESTS;
    const solution = await this.runSolution(task, "hidden", lane);
    for (const [path, failure] of solution.brokenFiles)
      throw new AppError("invalid", `${task.id}/${path} cannot be collected with the solution: ${failure}`);
    const ids = [...solution.failures.keys()];
    if (ids.length === 0) throw new AppError("invalid", `${task.id}/tests has no test that runs.`);
    const tests = selectTests(
      task,
      ids.map((id) => id.replace(/^tests\//, "")),
    );

    const job = { ...jobFor(task, code), tests: ids };
    const { failures } = code === task.solution ? solution : await this.run(task, job, lane);
    const inOrder = ids.map((id) => failures.get(id) ?? null);
    const parses = !inOrder.every((failure) => /^(Syntax|Indentation|Tab)Error: /.test(failure ?? ""));
    return tally(task, tests, inOrder, parses);
  }

  runSolution(
    task: ProjectSuite,
    tests: "hidden" | "visible",
    lane: Lane = "usual",
  ): Promise<ProjectResults> {
    if (tests === "visible") {
      const files = { ...task.solution, ...task.project.readOnly };
      return this.run(task, { ...jobFor(task, task.solution), files, testFiles: testFilesIn(files) }, lane);
    }
    const run = this.solutionRuns.get(task) ?? this.run(task, jobFor(task, task.solution), lane);
    this.solutionRuns.set(task, run);
    run.catch(() => this.solutionRuns.delete(task));
    return run;
  }

  private run({ packages }: ProjectSuite, job: ProjectJob, lane: Lane): Promise<ProjectResults> {
    return this.pool.use([...packages, PYTEST], (process) => process.run("gradeProject", job), lane);
  }
}

function jobFor(task: ProjectSuite, code: TextFiles): ProjectJob {
  const { starter, project, cpuSeconds } = task;
  const files = filesToGrade(task, code);
  const changed = filterTree(
    code,
    (path, text) => path.endsWith(".py") && files[path] === text && starter[path] !== text,
  );
  return {
    files,
    wheels: project.wheels,
    modules: modulesIn(Object.keys({ ...starter, ...project.readOnly })),
    testFiles: testFilesIn(inFolder(project.hiddenTests, "tests")),
    tests: null,
    changed: mapValues(changed, (_text, path) => starter[path] ?? ""),
    cpuSeconds,
  };
}
