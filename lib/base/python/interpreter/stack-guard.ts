import type { Emscripten } from "./emscripten";

/** Where CPython 3.13 keeps `c_recursion_remaining` in its thread state. */
const REMAINING_OFFSET = 36;
/** CPython counts down from 10,000. A program that stays above this is too shallow to be worth measuring. */
const FIRST_CHECK = 9850;
const BYTES_PER_ARGUMENT = 8;

export interface StackGuard {
  /** To be called every few Python instructions. */
  check(): void;
  reset(): void;
}

/**
 * Recursion that passes through C, such as a property setter that assigns to itself, uses up the JavaScript stack long
 * before CPython's own limit. That would end the program with no traceback. So when little stack is left, this lowers
 * CPython's limit to the current depth, and Python raises an ordinary RecursionError.
 */
export function guardStack(module: Emscripten, reserveBytes: number): StackGuard {
  const address = module._PyThreadState_Get() + REMAINING_OFFSET;
  const filler = new Array(reserveBytes / BYTES_PER_ARGUMENT).fill(0);
  let deepest = FIRST_CHECK;

  function hasRoom(): boolean {
    try {
      Reflect.apply(() => {}, null, filler);
      return true;
    } catch {
      return false;
    }
  }

  return {
    check() {
      const remaining = module.HEAP32[address / 4] ?? 0;
      if (remaining >= deepest) return;
      if (hasRoom()) deepest = remaining;
      else {
        module.HEAP32[address / 4] = 0;
        deepest = Number.NEGATIVE_INFINITY;
      }
    },
    reset() {
      deepest = FIRST_CHECK;
    },
  };
}
