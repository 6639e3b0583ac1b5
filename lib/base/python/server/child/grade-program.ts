import { HARNESS_CPU_SECONDS, loadProgram, type Program, type Statement } from "./load-program";
import { bestVersion, countFailed, type Failures } from "./omissions";
import type { GradeJob } from "./protocol";
import type { Sandbox } from "./sandbox";

/** Tests a one-file program, with and without its trial code. */
export function gradeProgram(sandbox: Sandbox, job: GradeJob): Failures {
  const outline = sandbox.persist(() => {
    sandbox.reset();
    const sources = { source: job.code, tests: job.tests };
    return sandbox.step<Statement[]>("top_level.outline", sources, HARNESS_CPU_SECONDS);
  });
  if (!outline.ok) return job.names.map(() => outline.failure);
  const program: Program = { ...job, statements: outline.value, abandoned: new Set() };

  const whole = testVersion(sandbox, job, program, []);
  return bestVersion(program.statements, whole, (leftOut, toBeat) =>
    testVersion(sandbox, job, program, leftOut, toBeat),
  );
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

  const goBack = sandbox.checkpoint({ replacing: true });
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
