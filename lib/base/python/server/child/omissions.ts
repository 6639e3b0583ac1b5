import type { Statement } from "./load-program";
import { cpuSecondsUsed } from "./sandbox";

/** The search for a better result ends after this many versions of the program, or this much CPU time. */
const MAX_VERSIONS = 60;
const SEARCH_CPU_SECONDS = 30;

/** Why each test failed, or null if it passed. */
export type Failures = (string | null)[];

export const countFailed = (failures: Failures): number =>
  failures.filter((failure) => failure !== null).length;

/**
 * If the whole program fails a test, it is tested again with trial code left out, because that may have changed what
 * the definitions use. Only running the tests can tell trial code from set-up, so several versions are tried. The best
 * one gives all the results: those of different versions are never mixed.
 */
export function bestVersion(
  statements: Statement[],
  whole: Failures,
  test: (leftOut: number[], toBeat: Failures) => Failures,
): Failures {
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
      const failures = test(leftOut, best);
      topLevelMatters ||= failures.some((failure, index) => failure !== whole[index]);
      if (countFailed(failures) < countFailed(best)) best = failures;
    }
  }

  search(likelyOmissions(statements));
  if (topLevelMatters) search(otherOmissions(statements));
  return best;
}

/** Sets of statements to leave out of a program, by index. The most promising come first. */
type Omissions = Iterable<number[]>;

/** All that looks like trial code, and everything unsure from some point on: set-up usually comes first. */
function* likelyOmissions(statements: Statement[]): Omissions {
  const [trials, unsure] = [indicesOf(statements, "trial"), indicesOf(statements, "unsure")];
  for (let kept = 0; kept <= unsure.length; kept++) yield [...trials, ...unsure.slice(kept)];
}

/** For trial code that comes before set-up, and for set-up that looks like trial code. */
function* otherOmissions(statements: Statement[]): Omissions {
  const [trials, unsure] = [indicesOf(statements, "trial"), indicesOf(statements, "unsure")];
  for (const index of unsure) {
    yield [...trials, index];
    yield [...trials, ...unsure.filter((other) => other !== index)];
  }
  const optional = [...trials, ...unsure].sort((a, b) => a - b);
  for (let kept = 1; kept < optional.length; kept++) yield optional.slice(kept);
}

function indicesOf(statements: Statement[], role: Statement["role"]): number[] {
  return statements.flatMap((statement, index) => (statement.role === role ? index : []));
}
