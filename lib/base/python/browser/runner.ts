import { messageOf } from "@/lib/base/shared/errors";
import { textFiles } from "@/lib/base/shared/file-tree";
import { packagesFor } from "../packages";
import type { OutputChunk, RunResult } from "../run-result";
import { Transcript } from "./transcript";
import { type Ending, type Program, type RunRequest, timeLimitEnding } from "./worker/protocol";
import { createStopSignal, giveWay, raiseStop } from "./worker/stop-signal";
import { type PythonWorker, type WorkerOptions, Workers } from "./workers";

/** How long a worker has to end a program by itself before it is killed. */
const STOP_GRACE_MS = 250;
const TIME_LIMIT_GRACE_MS = 1000;
const STOPPED: Ending = { outcome: "stopped", error: null, traceback: "" };

export interface RunOptions {
  timeLimitSeconds: number;
  /** The task's packages. The runner's others cannot be imported, just as they cannot in the grader. */
  packages?: string[];
  /** Gets the run's whole output in order, the traceback and the echo of each input included. */
  onOutput(chunk: OutputChunk): void;
  /** Called when Python is ready and the program starts, and again after each line of input. */
  onStart?(): void;
  /** Gives a line for `input()`, or null for the end of input, as does its absence. */
  onInput?(): Promise<string | null>;
}

export interface Runner {
  /** Loads Python with these packages ahead of need. Rejects if it cannot, and calling it again retries. */
  ready(packages: string[]): Promise<void>;
  /** Resolves once loading goes on by itself. Until then, a busy page holds it up. */
  launched: Promise<void>;
  /** Never rejects. It stops any run that is under way. */
  run(program: Program, options: RunOptions): Promise<RunResult>;
  stop(): void;
  dispose(): void;
}

/** Nothing is downloaded until `ready` or `run`. */
export function createRunner(options: WorkerOptions): Runner {
  const workers = new Workers(options);
  let current = new AbortController();
  let previous: Promise<unknown> = Promise.resolve();
  return {
    ready: async (packages) => void (await workers.load(packages)),
    launched: workers.launched,
    run(program, runOptions) {
      current.abort();
      current = new AbortController();
      const { signal } = current;
      const result = previous.then(() => runToEnd(workers, program, runOptions, signal));
      previous = result;
      return result;
    },
    stop: () => current.abort(),
    dispose() {
      current.abort();
      workers.dispose();
    },
  };
}

async function runToEnd(
  workers: Workers,
  program: Program,
  options: RunOptions,
  signal: AbortSignal,
): Promise<RunResult> {
  const transcript = new Transcript(options.onOutput);
  const stopped = new Promise<undefined>((resolve) =>
    signal.addEventListener("abort", () => resolve(undefined)),
  );
  const request: RunRequest = {
    program,
    packages: options.packages,
    seed: String(Math.random()),
    clockReadings: [],
    answers: [],
    interactive: options.onInput !== undefined,
    timeLimitSeconds: options.timeLimitSeconds,
    stop: createStopSignal(),
  };
  let durationMs = 0;
  const finish = ({ outcome, error, traceback, tests, written }: Ending): RunResult => {
    raiseStop(request.stop);
    transcript.end(traceback);
    const { chunks: output, cap } = transcript;
    return {
      outcome: outcome as RunResult["outcome"],
      error,
      output,
      truncated: cap.truncated,
      durationMs,
      ...(tests && { tests }),
      ...(written && { written }),
    };
  };

  try {
    while (!signal.aborted) {
      const worker = await Promise.race([
        workers.load(packagesFor(sourcesOf(program), options.packages)),
        stopped,
      ]);
      if (!worker || signal.aborted) break;
      workers.use(worker);
      options.onStart?.();
      const began = performance.now();
      const ending = await execute(workers, worker, request, transcript, signal);
      durationMs = Math.round(performance.now() - began);
      if (ending.outcome !== "needs_input") return finish(ending);
      if (signal.aborted) break;

      transcript.flush();
      const line = await Promise.race([options.onInput?.().catch(() => null), stopped]);
      if (line === undefined) break;
      if (line !== null) transcript.add({ channel: "stdin", text: `${line}\n` });
      request.answers.push(line);
      request.clockReadings = ending.clockReadings ?? [];
    }
    return finish(STOPPED);
  } catch (error) {
    if (signal.aborted) return finish(STOPPED);
    const traceback = `Python could not run your program: ${messageOf(error)}\nYour code is safe. Try again.\n`;
    return finish({ outcome: "crashed", error: null, traceback });
  }
}

function sourcesOf(program: Program): string[] {
  if (typeof program === "string") return [program];
  return "files" in program ? Object.values(textFiles(program.files)) : [];
}

/** Runs the program once. A worker that overstays Stop or the time limit is killed. */
function execute(
  workers: Workers,
  worker: PythonWorker,
  request: RunRequest,
  transcript: Transcript,
  signal: AbortSignal,
): Promise<Ending> {
  const timers: ReturnType<typeof setTimeout>[] = [];
  const over = new AbortController();
  return new Promise<Ending>((resolve, reject) => {
    const killAfter = (milliseconds: number, ending: Ending): void => {
      const kill = (): void => {
        workers.replace(worker);
        resolve(ending);
      };
      timers.push(setTimeout(kill, milliseconds));
    };
    const onStop = (): void => {
      raiseStop(request.stop);
      killAfter(STOP_GRACE_MS, STOPPED);
    };
    signal.addEventListener("abort", onStop, { signal: over.signal });
    addEventListener("keydown", () => giveWay(request.stop), { capture: true, signal: over.signal });
    killAfter(
      request.timeLimitSeconds * 1000 + TIME_LIMIT_GRACE_MS,
      timeLimitEnding(request.timeLimitSeconds),
    );
    worker.listener = (reply) => {
      if (reply instanceof Error) reject(reply);
      else if (reply.type === "output") for (const chunk of reply.chunks) transcript.add(chunk);
      else if (reply.type === "ended") resolve(reply);
    };
    worker.port.postMessage(request);
  }).finally(() => {
    over.abort();
    for (const timer of timers) clearTimeout(timer);
  });
}
