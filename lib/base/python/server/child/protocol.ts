import type { Tree } from "@/lib/base/shared/file-tree";
import type { ProjectFiles } from "../../project";

export interface PythonError {
  type: string;
  message: string;
  line: number | null;
  /** The file, in a project. */
  path?: string;
}

export interface ProjectJob extends ProjectFiles {
  testFiles: string[];
  /** The tests that count, by pytest's ids. Null runs all that are found. */
  tests: string[] | null;
  /** The starter's text of each Python file that the participant has changed or added. */
  changed: Record<string, string>;
  cpuSeconds: number;
}

export interface ProjectResults {
  /** Each test that ran, in order, with why it failed or null if it passed. */
  failures: Map<string, string | null>;
  skipped: Set<string>;
  /** Why each test file that could not be collected could not. */
  brokenFiles: Map<string, string>;
}

export interface GradeJob {
  code: string;
  tests: string;
  names: string[];
  cpuSeconds: number;
}

export type Grading =
  | { kind: "graded" /** Why each named test failed, or null if it passed. */; failures: (string | null)[] }
  | { kind: "code_does_not_parse" | "tests_do_not_parse"; error: PythonError };

/** Something in a tests.py that looks like a check but can never fail a submission. */
export interface TestFlaw {
  line: number;
  message: string;
}

/** What a child can be asked to do. */
export interface Jobs {
  grade(job: GradeJob): Grading;
  gradeProject(job: ProjectJob): ProjectResults;
  reviewWheels(job: { wheels: Tree; available: string[] }): string[];
  firstThatParses(candidates: string[]): number;
  reviewTests(tests: string): TestFlaw[];
  splitChecks(script: string): string | null;
}

export interface Request {
  name: keyof Jobs;
  input: unknown;
}

export type Reply =
  | { type: "working" }
  | { type: "done"; output: unknown /** The child has grown, and should be replaced. */; spent: boolean }
  | { type: "failed"; message: string };
