import { fileName } from "@/lib/base/shared/file-tree";
import { projectScratch } from "../../interpreter/project-scratch";
import { gradeProgram } from "./grade-program";
import { gradeProject } from "./grade-project";
import { HARNESS_CPU_SECONDS } from "./load-program";
import type { GradeJob, Grading, Jobs, PythonError, TestFlaw } from "./protocol";
import type { Sandbox, Step } from "./sandbox";

export function createJobs(sandbox: Sandbox): Jobs {
  const inCleanPython = <Value>(name: string, source: string): Step<Value> =>
    sandbox.persist(() => {
      sandbox.reset();
      return sandbox.step<Value>(name, { source }, HARNESS_CPU_SECONDS);
    });

  function syntaxError(source: string): PythonError | null {
    const step = inCleanPython<PythonError | null>("environment.syntax_error", source);
    return step.ok ? step.value : { type: "SyntaxError", message: step.failure, line: null };
  }

  /** Compiling runs none of the code, so thousands of states can be tried without a reset for each. */
  function firstThatParses(candidates: string[]): number {
    let usable = false;
    return candidates.findIndex((source) =>
      sandbox.persist(() => {
        if (!usable) sandbox.reset();
        // It stays so if the step is starved, which throws.
        usable = false;
        const step = sandbox.step<PythonError | null>(
          "environment.syntax_error",
          { source },
          HARNESS_CPU_SECONDS,
        );
        usable = step.ok;
        return step.ok && step.value === null;
      }),
    );
  }

  /** The same tests usually come many times in a row. */
  let soundTests: string | undefined;

  function grade(job: GradeJob): Grading {
    const inTests = job.tests === soundTests ? null : syntaxError(job.tests);
    if (inTests) return { kind: "tests_do_not_parse", error: inTests };
    soundTests = job.tests;
    const inCode = syntaxError(job.code);
    if (inCode) return { kind: "code_does_not_parse", error: inCode };
    return { kind: "graded", failures: gradeProgram(sandbox, job) };
  }

  return {
    grade,
    gradeProject: (job) => gradeProject(sandbox, job),
    reviewWheels({ wheels, available }) {
      const review = (only: string): Step<string[]> =>
        sandbox.persist(() => {
          sandbox.reset(projectScratch({ files: {}, wheels }));
          return sandbox.step<string[]>("testing.review_wheels", { available, only }, HARNESS_CPU_SECONDS);
        });
      const all = review("");
      if (all.ok) return all.value;
      // An import that halts Python does not say which wheel it was in.
      return Object.keys(wheels).flatMap((path) => {
        const [name = "", version] = fileName(path).split("-");
        const step = review(name);
        return step.ok ? step.value : `${name} ${version} cannot run here: ${step.failure}`;
      });
    },
    firstThatParses,
    reviewTests(tests) {
      const step = inCleanPython<TestFlaw[]>("review.review_tests", tests);
      return step.ok ? step.value : [];
    },
    splitChecks(script) {
      const step = inCleanPython<string | null>("split.split_checks", script);
      return step.ok ? step.value : null;
    },
  };
}
