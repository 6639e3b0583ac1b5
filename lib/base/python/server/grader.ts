import os from "node:os";
import { AppError } from "@/lib/base/shared/errors";
import { DEFAULT_CPU_SECONDS, listTests, type TestSuite } from "../list-tests";
import type { Score } from "../score";
import type { TestFlaw } from "./child/protocol";
import { Pool } from "./pool";

export interface Grader {
  /** Rejects only on a fault of ours or of the task, never for what the code does. */
  grade(task: TestSuite, code: string): Promise<Score>;
  /** The index of the first candidate that is valid Python, or -1. */
  firstThatParses(candidates: string[]): Promise<number>;
  /** The checks in a tests.py that grading would ignore. */
  reviewTests(tests: string): Promise<TestFlaw[]>;
  /** A script's checks as the functions of a tests.py, or null if they cannot stand alone. */
  splitChecks(script: string): Promise<string | null>;
  /** Starts a child for tasks with these packages ahead of need. */
  warm(packages: string[]): void;
  close(): Promise<void>;
}

export function createGrader({ concurrency = defaultConcurrency() }: { concurrency?: number } = {}): Grader {
  const pool = new Pool(concurrency);
  return {
    async grade(task, code) {
      const tests = listTests(task);
      const names = tests.map(({ name }) => name);
      const job = { code, tests: task.tests, names, cpuSeconds: task.cpuSeconds ?? DEFAULT_CPU_SECONDS };
      const grading = await pool.use(task.packages, (process) => process.run("grade", job));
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
    firstThatParses: (candidates) => pool.use(null, (process) => process.run("firstThatParses", candidates)),
    reviewTests: (tests) => pool.use(null, (process) => process.run("reviewTests", tests)),
    splitChecks: (script) => pool.use(null, (process) => process.run("splitChecks", script)),
    warm(packages) {
      try {
        pool.warm(packages);
      } catch {
        // Warming is a hint. The first grading meets the same fault and reports it.
      }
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

function tally(
  task: TestSuite,
  tests: ReturnType<typeof listTests>,
  failures: (string | null)[],
  parses: boolean,
): Score {
  const subtasks = task.subtasks.map(({ id, title }) => {
    const results = tests.flatMap(({ name, subtask }, index) => {
      if (subtask !== id) return [];
      const failure = failures[index];
      return failure === null
        ? { name, passed: true }
        : { name, passed: false, error: storable(String(failure)) };
    });
    return {
      id,
      title,
      passed: results.filter(({ passed }) => passed).length,
      total: results.length,
      tests: results,
    };
  });
  return {
    passed: subtasks.reduce((sum, { passed }) => sum + passed, 0),
    total: tests.length,
    parses,
    subtasks,
  };
}

/** Postgres refuses U+0000 and lone surrogates, and an exception's message can hold both. */
function storable(text: string): string {
  return text.slice(0, 600).toWellFormed().replaceAll("\0", "\ufffd");
}
