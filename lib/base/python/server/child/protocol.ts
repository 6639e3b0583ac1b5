export interface PythonError {
  type: string;
  message: string;
  line: number | null;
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
