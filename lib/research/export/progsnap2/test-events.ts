import type { Score } from "@/lib/base/python/score";
import type { EventOf } from "@/lib/definitions/events/event";
import type { CodeReference, Moment } from "./moment";

interface Submit {
  time: number;
  id: string;
  detail: string;
  code: CodeReference | undefined;
  score: Score | null;
}

export function submitMoments({ time, id, detail, code, score }: Submit): Moment[] {
  const row = {
    EventType: "Submit",
    ExecutionID: id,
    "X-Detail": detail,
    Score: score?.total ? score.passed / score.total : null,
  };
  const tests = score?.subtasks.flatMap((subtask) =>
    subtask.tests.map((test) => testMoment(time, id, `${subtask.id}.${test.name}`, test.passed)),
  );
  return [{ time, code, row }, ...(tests ?? [])];
}

export function visibleTestMoments({ time, run, tests = [] }: EventOf<"run_finished">): Moment[] {
  return tests.flatMap(({ name, outcome }) =>
    outcome === "skipped" ? [] : testMoment(time, run, `visible:${name}`, outcome === "passed"),
  );
}

function testMoment(time: number, execution: string, test: string, passed: boolean): Moment {
  const result = { ExecutionResult: passed ? "Success" : "TestFailed", Score: Number(passed) };
  return { time, row: { EventType: "Run.Test", ExecutionID: execution, TestID: test, ...result } };
}
