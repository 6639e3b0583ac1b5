import { afterAll, beforeAll } from "vitest";
import type { Task } from "@/lib/definitions/tasks/task";
import type { Score } from "../score";
import { createGrader } from "./grader";

/** A real grader that lasts as long as the test file. */
export function useGrader() {
  const grader = createGrader({ concurrency: 1 });
  beforeAll(() => grader.warm([]));
  afterAll(() => grader.close());
  return grader;
}

export function taskWith(tests: string, overrides: Partial<Task> = {}): Task {
  return {
    id: "example",
    title: "Example",
    packages: [],
    subtasks: [{ id: "all", title: "All tests" }],
    cpuSeconds: 2,
    statement: "Do it.",
    starter: "",
    solution: "",
    tests,
    ...overrides,
  };
}

/** Each test's error by its name, or "passed". */
export function outcomes(score: Score): Record<string, string> {
  const tests = score.subtasks.flatMap((subtask) => subtask.tests);
  return Object.fromEntries(tests.map(({ name, error }) => [name, error ?? "passed"]));
}
