/** All that a Python program can learn of, or do to, the world outside it. Any method may throw to end the program. */
export interface Host {
  write(channel: "stdout" | "stderr", bytes: Uint8Array): void;
  /** A line without its line end, or null at the end of input. */
  readLine(): string | null;
  /** False if the sleep was cut short for an interrupt. */
  sleep(milliseconds: number): boolean;
  /** Milliseconds since 1970. */
  now(): number;
  /** Called every few Python instructions. True raises KeyboardInterrupt. */
  shouldInterrupt(): boolean;
}

/** Thrown through the interpreter to end a program. No `except` or `finally` in Python sees it. */
export class Halt extends Error {
  constructor(readonly reason: "time_limit" | "stopped" | "needs_input") {
    super(reason);
  }
}

/** Ends a program that did something that has no Python exception of its own here. */
export class Fault extends Error {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(message);
  }
}

/** What a program did to make the interpreter throw, in Python's terms. */
export function describeFault(thrown: unknown): { type: string; message: string } {
  if (thrown instanceof Fault) return { type: thrown.type, message: thrown.message };
  // The native stack can overflow before Python's own recursion limit is reached.
  if (thrown instanceof Error && /call stack|too much recursion/i.test(thrown.message)) {
    return { type: "RecursionError", message: "maximum recursion depth exceeded" };
  }
  return { type: "SystemError", message: `the program crashed Python (${String(thrown)})` };
}
