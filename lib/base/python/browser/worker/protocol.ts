import type { ProjectFiles } from "../../project";
import type { OutputChunk, RunResult } from "../../run-result";
import type { StopSignal } from "./stop-signal";

/** One file's text, a project with the file to run or the test files, or a text whose syntax is only checked. */
export type Program =
  string | (ProjectFiles & ({ entry: string } | { testFiles: string[] })) | { syntaxOf: string };

/** From the page to the launcher, the worker that holds Python's files and starts the others. */
export type LauncherRequest =
  { type: "start"; id: number; packages: string[]; port: MessagePort } | { type: "end"; id: number };

/** From the launcher to a new Python worker. */
export interface Setup {
  port: MessagePort;
  runtime: string;
  stdlib: string;
  image: ArrayBuffer;
  packages: string[];
  files: Map<string, ArrayBuffer>;
}

/**
 * A program that needs input is dropped, and run again from the top once the answer is there. With the same
 * seed and clock readings it takes the same path, so this needs no shared memory and works over plain HTTP.
 */
export interface RunRequest {
  program: Program;
  packages?: string[];
  seed: string;
  /** What the program's clock said each time, on its way to the last `input()`. */
  clockReadings: number[];
  /** The lines typed so far. Null is the end of input. */
  answers: (string | null)[];
  /** False if there is nobody to ask, and `input()` meets the end of input. */
  interactive: boolean;
  timeLimitSeconds: number;
  stop: StopSignal;
}

export interface Ending extends Pick<RunResult, "tests" | "written"> {
  outcome: RunResult["outcome"] | "needs_input";
  error: RunResult["error"];
  traceback: string;
  clockReadings?: number[];
}

export type WorkerReply =
  | { type: "ready" }
  | { type: "failed"; message: string }
  | { type: "output"; chunks: OutputChunk[] }
  | ({ type: "ended" } & Ending);

export function timeLimitEnding(seconds: number, stack = "", place?: RunResult["error"]): Ending {
  const message = `the program reached its time limit of ${seconds} s`;
  const trace = stack && `Traceback (most recent call last):\n${stack}`;
  return {
    outcome: "time_limit",
    error: {
      type: "TimeoutError",
      message,
      line: place?.line ?? null,
      ...(place?.path && { path: place.path }),
    },
    traceback: `${trace}TimeoutError: ${message}\n`,
  };
}

/** From the launcher to the page. */
export type LauncherReport =
  { type: "launching" | "launched" } | { type: "failed"; id: number; message: string };
