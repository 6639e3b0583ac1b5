import { bytesOf, isSafePath, type Tree } from "@/lib/base/shared/file-tree";
import { projectScratch, writtenFiles } from "../../interpreter/project-scratch";
import type { Interpreter } from "../../interpreter/start-interpreter";
import type { RunResult } from "../../run-result";
import type { Program } from "./protocol";

const MAX_WRITTEN_FILES = 50;

/** What a program that ran to its end, or to an exception, left. */
export interface Called extends Pick<RunResult, "error" | "tests" | "written"> {
  traceback: string;
  /** The traceback's frames alone. */
  stack: string;
}

const CLEAN = { error: null, traceback: "", stack: "" };

/** `hidden` names the modules that the program may not import. */
export function callProgram(python: Interpreter, program: Program, hidden: string[]): Called {
  if (typeof program === "string")
    return python.call<Called | null>("run.run", { source: program, hidden }) ?? CLEAN;
  if ("syntaxOf" in program)
    return { ...CLEAN, error: python.call("environment.syntax_error", { source: program.syntaxOf }) };

  const scratch = projectScratch(program);
  python.reset(scratch);
  const shared = { hidden, own_modules: program.modules };
  if ("testFiles" in program) {
    const tests = python.call<NonNullable<Called["tests"]>>("testing.run_visible", {
      ...shared,
      paths: program.testFiles,
    });
    const errors = tests.flatMap(({ error }) => error ?? []);
    // The test that reached the time limit is the last.
    return {
      ...CLEAN,
      tests,
      error: errors.find(({ type }) => type === "KeyboardInterrupt") ?? errors[0] ?? null,
    };
  }
  const { entry, files } = program;
  const raised = python.call<Called | null>("run.run", { ...shared, entry, source: files[entry] });
  return { ...(raised ?? CLEAN), written: listed(writtenFiles(scratch, python.scratch())) };
}

function listed(files: Tree): RunResult["written"] {
  return Object.entries(files)
    .filter(([path]) => isSafePath(path))
    .slice(0, MAX_WRITTEN_FILES)
    .map(([path, content]) => ({ path, bytes: bytesOf(content).length, content }));
}
