import os from "node:os";
import { AppError } from "@/lib/base/shared/errors";
import { DEFAULT_CPU_SECONDS, listTests, type TestSuite } from "../list-tests";
import { PYTEST, withBasePackages } from "../packages";
import type { ProjectSuite } from "../project";
import type { Score } from "../score";
import type { ProjectResults, TestFlaw } from "./child/protocol";
import { type Lane, Pool } from "./pool";
import { ProjectGrader } from "./project-grader";
import { tally } from "./tally";

type TextFiles = ProjectSuite["starter"];

export interface GradeOptions {
  lane?: Lane;
}

export interface Grader {
  /** Rejects only on a fault of ours or of the task, never for what the code does. */
  grade(task: TestSuite | ProjectSuite, code: string | TextFiles, options?: GradeOptions): Promise<Score>;
  /** What pytest makes of the solution with the hidden tests, or with the project's visible ones. */
  runSolution(task: ProjectSuite, tests: "hidden" | "visible"): Promise<ProjectResults>;
  /** Why each of a project's wheels that cannot run here cannot. */
  reviewWheels(task: ProjectSuite): Promise<string[]>;
  /** The index of the first candidate that is valid Python, or -1. */
  firstThatParses(candidates: string[], options?: GradeOptions): Promise<number>;
  /** The checks in a tests.py that grading would ignore. */
  reviewTests(tests: string): Promise<TestFlaw[]>;
  /** A script's checks as the functions of a tests.py, or null if they cannot stand alone. */
  splitChecks(script: string): Promise<string | null>;
  /** Starts a child for tasks with these packages ahead of need. */
  warm(packages: string[]): void;
  /** The same for a task that someone may soon submit, whose solution is run too. */
  prepare(task: TestSuite | ProjectSuite): void;
  close(): Promise<void>;
}

export function createGrader({ concurrency = defaultConcurrency() }: { concurrency?: number } = {}): Grader {
  const pool = new Pool(concurrency);
  const projects = new ProjectGrader(pool);
  function warm(packages: string[]): void {
    try {
      pool.warm(packages);
    } catch {
      // Warming is a hint. The first grading meets the same fault and reports it.
    }
  }
  return {
    async grade(task, code, { lane } = {}) {
      if (!("tests" in task) && typeof code !== "string") return projects.grade(task, code, lane);
      if (!("tests" in task) || typeof code !== "string")
        throw new Error(`The code does not fit ${task.id}.`);
      const tests = listTests(task);
      const names = tests.map(({ name }) => name);
      const job = { code, tests: task.tests, names, cpuSeconds: task.cpuSeconds ?? DEFAULT_CPU_SECONDS };
      const grading = await pool.use(task.packages, (process) => process.run("grade", job), lane);
      if (grading.kind === "graded") return tally(task, tests, grading.failures, true);

      const { type, message, line } = grading.error;
      if (grading.kind === "tests_do_not_parse") {
        throw new AppError("invalid", `${task.id}/tests.py:${line ?? 1}: ${type}: ${message}`);
      }
      const failure = `${type}: ${message}${line ? ` (main.py, line ${line})` : ""}`;
      return tally(
        task,
        tests,
        names.map(() => failure),
        false,
      );
    },
    runSolution: (task, tests) => projects.runSolution(task, tests),
    reviewWheels: ({ packages, project: { wheels } }) =>
      pool.use([...packages, PYTEST], (process) =>
        process.run("reviewWheels", { wheels, available: withBasePackages(packages) }),
      ),
    firstThatParses: (candidates, options) =>
      pool.use(null, (process) => process.run("firstThatParses", candidates), options?.lane),
    reviewTests: (tests) => pool.use(null, (process) => process.run("reviewTests", tests)),
    splitChecks: (script) => pool.use(null, (process) => process.run("splitChecks", script)),
    warm,
    prepare(task) {
      if ("tests" in task) return warm(task.packages);
      warm([...task.packages, PYTEST]);
      projects.runSolution(task, "hidden", "urgent").catch(() => {});
    },
    close: () => pool.close(),
  };
}

/** Runs work with a grader of its own, and closes it. */
export async function withGrader<Result>(work: (grader: Grader) => Promise<Result>): Promise<Result> {
  const grader = createGrader();
  try {
    return await work(grader);
  } finally {
    await grader.close();
  }
}

function defaultConcurrency(): number {
  return Math.min(Math.ceil(os.availableParallelism() / 2), 4);
}
