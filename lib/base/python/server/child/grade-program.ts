import { HARNESS_CPU_SECONDS, loadProgram, type Program, type Statement } from "./load-program";
import { likelyOmissions, type Omissions, otherOmissions } from "./omissions";
import type { GradeJob } from "./protocol";
import { cpuSecondsUsed, type Sandbox } from "./sandbox";

/** The search for a better result ends after this many versions of the program, or this much CPU time. */
const MAX_VERSIONS = 60;
const SEARCH_CPU_SECONDS = 30;

/** Why each test failed, or null if it passed. */
type Failures = (string | null)[];

const countFailed = (failures: Failures): number => failures.filter((failure) => failure !== null).length;

/**
 * Tests the whole program. If a test fails, the program is tested again with trial code left out, because that may
 * have changed what the definitions use. Only running the tests can tell trial code from set-up, so several versions
 * are tried. The best one gives all the results: those of different versions are never mixed.
 */
export function gradeProgram(sandbox: Sandbox, job: GradeJob): Failures {
  const outline = sandbox.persist(() => {
    sandbox.reset();
    const sources = { source: job.code, tests: job.tests };
    return sandbox.step<Statement[]>("top_level.outline", sources, HARNESS_CPU_SECONDS);
  });
  if (!outline.ok) return job.names.map(() => outline.failure);
  const program: Program = { ...job, statements: outline.value, abandoned: new Set() };

  const whole = testVersion(sandbox, job, program, []);
  let best = whole;
  let topLevelMatters = false;
  const tried = new Set([""]);
  const deadline = cpuSecondsUsed() + SEARCH_CPU_SECONDS;

  function search(omissions: Omissions): void {
    for (const leftOut of omissions) {
      if (countFailed(best) === 0 || tried.size > MAX_VERSIONS || cpuSecondsUsed() > deadline) return;
      const key = leftOut.toSorted((a, b) => a - b).join();
      if (tried.has(key)) continue;
      tried.add(key);
      const failures = testVersion(sandbox, job, program, leftOut, best);
      topLevelMatters ||= failures.some((failure, index) => failure !== whole[index]);
      if (countFailed(failures) < countFailed(best)) best = failures;
    }
  }

  search(likelyOmissions(program.statements));
  if (topLevelMatters) search(otherOmissions(program.statements));
  return best;
}

/** With a result to beat, the tests that it passed are run only if one of the others now passes. */
function testVersion(
  sandbox: Sandbox,
  job: GradeJob,
  program: Program,
  leftOut: number[],
  toBeat?: Failures,
): Failures {
  const failure = sandbox.persist(() => {
    const loadFailure = loadProgram(sandbox, program, leftOut);
    if (loadFailure) return loadFailure;
    sandbox.rewind();
    const step = sandbox.step<string | null>("grade.open_tests", { source: job.tests }, HARNESS_CPU_SECONDS);
    return step.ok ? step.value : step.failure;
  });
  if (failure) return job.names.map(() => failure);

  const goBack = sandbox.checkpoint();
  const run = (name: string): string | null => {
    const step = sandbox.persist(() => {
      goBack();
      return sandbox.step<string | null>("grade.run_test", { name }, job.cpuSeconds);
    });
    return step.ok ? step.value : step.failure;
  };
  const failures = job.names.map((name, index) => (toBeat?.[index] === null ? null : run(name)));
  if (!toBeat || countFailed(failures) === countFailed(toBeat)) return failures;
  return job.names.map((name, index) => (toBeat[index] === null ? run(name) : (failures[index] ?? null)));
}
