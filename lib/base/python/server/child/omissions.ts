import type { Statement } from "./load-program";

/** Sets of statements to leave out of a program, by index. The most promising come first. */
export type Omissions = Iterable<number[]>;

/** All that looks like trial code, and everything unsure from some point on: set-up usually comes first. */
export function* likelyOmissions(statements: Statement[]): Omissions {
  const [trials, unsure] = [indicesOf(statements, "trial"), indicesOf(statements, "unsure")];
  for (let kept = 0; kept <= unsure.length; kept++) yield [...trials, ...unsure.slice(kept)];
}

/** For trial code that comes before set-up, and for set-up that looks like trial code. */
export function* otherOmissions(statements: Statement[]): Omissions {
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
