import { cpuSecondsUsed, type Sandbox } from "./sandbox";

/** For our own steps and for imports, whose cost is not the participant's doing. */
export const HARNESS_CPU_SECONDS = 30;
/** Once top-level code has used this many times the limit of one test, only definitions are run. */
const ACTION_BUDGET = 3;
/** Past this many, the rest of the file is left out. */
const TOTAL_BUDGET = 30;
/** A value that the definitions need may take this many to compute. By default, that is as long as Run allows. */
const NEEDED_BUDGET = 15;
/** The least that undoing a statement is charged, which bounds how often the file is started over. */
const ABANDON_CHARGE = 0.25;

/** A top-level statement, as top_level.py describes it. */
export interface Statement {
  /** Decides its time limit. `needed` first assigns a name that definitions use. Other plain data is a definition. */
  kind: "import" | "definition" | "needed" | "action";
  /** An `essential` statement is always run. A `trial` looks like a test. One that is `unsure` may be set-up. */
  role: "essential" | "unsure" | "trial";
}

export interface Program {
  code: string;
  cpuSeconds: number;
  statements: Statement[];
  /** The statements that hung or crashed. Loading adds to it, so that none is tried twice. */
  abandoned: Set<number>;
}

/**
 * Runs a program's top level a statement at a time, apart from those left out. One that hangs or crashes leaves the
 * interpreter unusable, so we start over without it. Returns why the program could not be opened at all, or null.
 */
export function loadProgram(sandbox: Sandbox, program: Program, leftOut: number[]): string | null {
  const { code, cpuSeconds, statements, abandoned } = program;
  const limits = {
    import: HARNESS_CPU_SECONDS,
    needed: cpuSeconds * NEEDED_BUDGET,
    definition: cpuSeconds,
    action: cpuSeconds,
  };
  const skipped = new Set(leftOut);
  let reached = 0;
  let spent = 0;

  function runAll(): boolean {
    for (const [index, { kind }] of statements.entries()) {
      const isNew = index >= reached;
      if (isNew && spent >= (kind === "action" ? ACTION_BUDGET : TOTAL_BUDGET)) skipped.add(index);
      if (skipped.has(index) || abandoned.has(index)) continue;
      reached = Math.max(reached, index + 1);
      const before = cpuSecondsUsed();
      const { ok } = sandbox.step("grade.run_statement", { index }, limits[kind]);
      // Slow set-up must not use up the time of the statements after it.
      const cost = kind === "import" ? 0 : (cpuSecondsUsed() - before) / limits[kind];
      if (ok && isNew) spent += cost;
      if (ok) continue;
      spent += Math.max(kind === "needed" ? cost * NEEDED_BUDGET : cost, ABANDON_CHARGE);
      abandoned.add(index);
      return false;
    }
    return true;
  }

  for (;;) {
    sandbox.reset();
    const opened = sandbox.step("grade.open_program", { source: code }, HARNESS_CPU_SECONDS);
    if (!opened.ok) return opened.failure;
    if (runAll()) return null;
  }
}
