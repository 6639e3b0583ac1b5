import { AppError } from "@/lib/base/shared/errors";

/** Something wrong in a file that a user brought. Lines and columns count from 1. */
export interface Problem {
  message: string;
  /** The keys that lead to the value. */
  path: (string | number)[];
  line: number;
  column: number;
}

export type Parsed<Value> = { ok: true; value: Value } | { ok: false; problems: Problem[] };

export function orThrow<Value>(parsed: Parsed<Value>, file: string): Value {
  if (parsed.ok) return parsed.value;
  const lines = parsed.problems.map((problem) => `${file}:${problem.line}: ${problem.message}`);
  throw new AppError("invalid", [...new Set(lines)].join("\n"), { problems: parsed.problems });
}
