import { describeFault, Halt, type Host } from "../../interpreter/host";
import type { Interpreter } from "../../interpreter/start-interpreter";
import { appendChunk, MAX_OUTPUT_CHARACTERS } from "../../output";
import type { OutputChunk } from "../../run-result";
import { callProgram } from "./call-program";
import { type Ending, type RunRequest, timeLimitEnding } from "./protocol";
import { watchStop } from "./stop-signal";

/** This many writes go to the page one by one, in case a long call into C follows. Later ones go in batches. */
const UNBATCHED_WRITES = 400;
const BATCH_MS = 30;
/** How long a program has to unwind after its time is up, which is how we learn the line that it was on. */
const UNWIND_MS = 200;
const SLEEP_SLICE_MS = 20;
const MAX_CLOCK_READINGS = 10_000;

/** Something to wait on. WebAssembly gives shared memory even where `SharedArrayBuffer` is withheld. */
const neverSet = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);

export function runProgram(
  python: Interpreter,
  request: RunRequest & { hidden: string[] },
  send: (chunks: OutputChunk[]) => void,
): Ending {
  const host = new RunHost(request, send);
  python.connect(host, request.seed);
  try {
    const { stack, ...called } = callProgram(python, request.program, request.hidden);
    if (!host.interrupted) return { outcome: called.error ? "error" : "ok", ...called };
    const ending = timeLimitEnding(request.timeLimitSeconds, stack, called.error);
    const tests = called.tests?.map((test) =>
      test.error === called.error ? { ...test, error: ending.error } : test,
    );
    return { ...called, ...ending, ...(tests && { tests }) };
  } catch (thrown) {
    if (host.interrupted) return timeLimitEnding(request.timeLimitSeconds);
    if (thrown instanceof Halt) {
      return { outcome: thrown.reason, error: null, traceback: "", clockReadings: request.clockReadings };
    }
    const { type, message } = describeFault(thrown);
    if (type === "SystemExit" && message === "0") return { outcome: "ok", error: null, traceback: "" };
    return { outcome: "error", error: { type, message, line: null }, traceback: `${type}: ${message}\n` };
  } finally {
    host.flush();
  }
}

class RunHost implements Host {
  interrupted = false;
  private readonly decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  private readonly deadline: number;
  /** `Date.now()` is too coarse to time code with, and the origin of `performance.now()` drifts. */
  private readonly clockOffset = Date.now() - performance.now();
  private pending: OutputChunk[] = [];
  private writes = 0;
  private characters = 0;
  private flushedAt = 0;
  private answersUsed = 0;
  private readingsUsed = 0;
  private readonly isStopped: () => boolean;

  constructor(
    private readonly request: RunRequest,
    private readonly send: (chunks: OutputChunk[]) => void,
  ) {
    this.deadline = performance.now() + request.timeLimitSeconds * 1000;
    this.isStopped = watchStop(request.stop);
  }

  /** Whether the program is repeating what the participant has already seen. */
  private get catchingUp(): boolean {
    return this.answersUsed < this.request.answers.length;
  }

  write(channel: "stdout" | "stderr", bytes: Uint8Array): void {
    // The page applies the cap. It needs a little too much to know that there was more.
    if (this.catchingUp || this.characters > MAX_OUTPUT_CHARACTERS) return;
    const text = this.decoders[channel].decode(bytes.subarray(0, MAX_OUTPUT_CHARACTERS * 4), {
      stream: true,
    });
    appendChunk(this.pending, { channel, text });
    this.characters += text.length;
    this.writes += 1;
    const isDue = performance.now() - this.flushedAt > BATCH_MS || this.characters > MAX_OUTPUT_CHARACTERS;
    if (this.writes <= UNBATCHED_WRITES || isDue) this.flush();
  }

  flush(): void {
    if (this.pending.length === 0) return;
    this.send(this.pending);
    this.pending = [];
    this.flushedAt = performance.now();
  }

  readLine(): string | null {
    const { answers, interactive } = this.request;
    if (this.catchingUp) return answers[this.answersUsed++] ?? null;
    if (!interactive || answers.at(-1) === null) return null;
    throw new Halt("needs_input");
  }

  sleep(milliseconds: number): boolean {
    if (this.catchingUp) return true;
    this.flush();
    const end = performance.now() + milliseconds;
    while (performance.now() < end) {
      if (this.isStopped()) throw new Halt("stopped");
      if (performance.now() >= this.deadline) return false;
      Atomics.wait(neverSet, 0, 0, Math.min(end - performance.now(), SLEEP_SLICE_MS));
    }
    return true;
  }

  now(): number {
    const { clockReadings } = this.request;
    const reading = clockReadings[this.readingsUsed] ?? this.clockOffset + performance.now();
    if (this.readingsUsed < MAX_CLOCK_READINGS) clockReadings[this.readingsUsed++] = reading;
    return reading;
  }

  shouldInterrupt(): boolean {
    if (this.isStopped()) throw new Halt("stopped");
    if (this.pending.length > 0 && performance.now() - this.flushedAt > BATCH_MS) this.flush();
    const overtime = performance.now() - this.deadline;
    if (overtime < 0) return false;
    if (this.interrupted && overtime > UNWIND_MS) throw new Halt("time_limit");
    const isFirst = !this.interrupted;
    this.interrupted = true;
    return isFirst;
  }
}
