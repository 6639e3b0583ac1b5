import { type Tree, textFiles } from "@/lib/base/shared/file-tree";
import { projectScratch } from "../../interpreter/project-scratch";
import { HARNESS_CPU_SECONDS, type Statement } from "./load-program";
import { bestVersion, countFailed, type Failures } from "./omissions";
import type { ProjectJob, ProjectResults, PythonError } from "./protocol";
import type { Sandbox, Step } from "./sandbox";

/** Importing a test file, and the modules that it uses, may take this many times the limit of one test. */
const IMPORT_BUDGET = 3;
/** pytest's own work on a long test file takes a second or two. */
const MIN_IMPORT_SECONDS = 5;

interface Outcome {
  outcome: "passed" | "failed" | "skipped";
  error?: PythonError;
}

type Action = Statement & { path: string; lines: [first: number, last: number] };

/** Runs the hidden tests with pytest. If some fail, it tries again without the participant's trial code. */
export function gradeProject(sandbox: Sandbox, job: ProjectJob): ProjectResults {
  const whole = runTests(sandbox, job);
  const { tests } = job;
  if (!tests) return whole;
  const asStood = failuresOf(whole, tests);
  const actions = countFailed(asStood) > 0 ? addedActions(sandbox, job) : [];
  const best = bestVersion(actions, asStood, (leftOut) => {
    const blanked = actions.filter((_action, index) => leftOut.includes(index));
    return failuresOf(runTests(sandbox, { ...job, files: without(job.files, blanked) }), tests);
  });
  return { ...whole, failures: new Map(tests.map((id, index) => [id, best[index] ?? null])) };
}

/** A test that the solution runs fails for any code that skips it or keeps it from being collected. */
function failuresOf({ failures, skipped, brokenFiles }: ProjectResults, tests: string[]): Failures {
  return tests.map((id) => {
    const failure = failures.get(id);
    if (failure !== undefined) return failure;
    if (skipped.has(id)) return "The test was skipped.";
    return brokenFiles.get(id.split("::")[0] ?? "") ?? "The test was not collected.";
  });
}

function runTests(sandbox: Sandbox, job: ProjectJob): ProjectResults {
  const results: ProjectResults = { failures: new Map(), skipped: new Set(), brokenFiles: new Map() };
  const importSeconds = Math.max(job.cpuSeconds * IMPORT_BUDGET, MIN_IMPORT_SECONDS);
  const wanted = job.tests && new Set(job.tests);
  const scratch = projectScratch(job);
  const notStarted = sandbox.persist(() => {
    sandbox.reset(scratch);
    const opened = sandbox.step("testing.open_hidden", { own_modules: job.modules }, HARNESS_CPU_SECONDS);
    return opened.ok ? failureIn(sandbox.step("testing.start", {}, importSeconds)) : opened.failure;
  });
  if (notStarted)
    return { ...results, brokenFiles: new Map(job.testFiles.map((path) => [path, notStarted])) };

  const toStart = sandbox.checkpoint();
  for (const path of job.testFiles) {
    const collected = sandbox.persist(() => {
      toStart();
      return sandbox.step<Outcome & { tests: string[] }>("testing.collect_hidden", { path }, importSeconds);
    });
    const failure = failureIn(collected);
    if (failure) results.brokenFiles.set(path, failure);
    if (!collected.ok || collected.value.tests.length === 0) continue;
    const toCollected = sandbox.checkpoint();
    for (const [index, id] of collected.value.tests.entries()) {
      if (wanted && !wanted.has(id)) continue;
      const step = sandbox.persist(() => {
        toCollected();
        return sandbox.step<Outcome>("testing.run_hidden", { index }, job.cpuSeconds);
      });
      if (step.ok && step.value.outcome === "skipped") results.skipped.add(id);
      else results.failures.set(id, failureIn(step));
    }
  }
  return results;
}

function failureIn(step: Step<Outcome>): string | null {
  if (!step.ok) return step.failure;
  if (!step.value.error) return null;
  const { type, message, path, line } = step.value.error;
  return `${type}: ${message.trim().slice(0, 400)}${path ? ` (${path}, line ${line})` : ""}`;
}

function addedActions(sandbox: Sandbox, { files, changed }: ProjectJob): Action[] {
  const sources = Object.entries(textFiles(files)).filter(([path]) => path.endsWith(".py"));
  return Object.entries(changed).flatMap(([path, starter]) => {
    const words = sources.flatMap(([other, text]) => (other === path ? [] : (text.match(/\w+/g) ?? [])));
    const step = sandbox.persist(() => {
      sandbox.reset();
      const input = { source: files[path], starter, wanted: [...new Set(words)] };
      return sandbox.step<Omit<Action, "path">[]>("top_level.added_actions", input, HARNESS_CPU_SECONDS);
    });
    // A file that does not parse has no statements to leave out.
    return step.ok ? step.value.map((action) => ({ ...action, path })) : [];
  });
}

/** The lines stay, so that messages keep their line numbers. */
function without(files: Tree, actions: Action[]): Tree {
  const result = { ...files };
  for (const { path, lines } of actions) {
    const text = String(result[path]).split("\n");
    result[path] = text.fill("", lines[0] - 1, lines[1]).join("\n");
  }
  return result;
}
