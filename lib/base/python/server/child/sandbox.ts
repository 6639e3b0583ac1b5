import vm from "node:vm";
import { describeFault, Halt, type Host } from "../../interpreter/host";
import type { Scratch } from "../../interpreter/scratch";
import type { Checkpoint, Interpreter } from "../../interpreter/start-interpreter";

/** Every grading starts at this moment, and its clock moves only when it is read or slept on. */
const GRADING_TIME = Date.UTC(2025, 5, 16, 12);
const CLOCK_STEP_MS = 1;
const CPU_CHECK_MS = 20;
const USUAL_PATIENCE = 1.5;

export type Step<Value> = { ok: true; value: Value } | { ok: false; failure: string };

/** Another process had the CPU for so long that the step has to be tried again. */
class Starved extends Error {
  constructor(readonly shareOfCpu: number) {
    super("starved");
  }
}

/** Runs harness functions under a limit on CPU time, with a fixed clock and seed. */
export class Sandbox {
  private clock = GRADING_TIME;
  private cpuDeadline = Number.POSITIVE_INFINITY;
  private nextCpuCheck = 0;
  /** How many times its CPU limit a step may take on the wall clock before we look at why. */
  private patience = USUAL_PATIENCE;
  private lastCheckpoint: Checkpoint | undefined;
  private readonly context = vm.createContext({});
  private readonly script = new vm.Script("step()");

  private readonly host: Host = {
    write: () => {},
    readLine: () => null,
    sleep: (milliseconds) => {
      this.clock += Math.min(milliseconds, 1e12);
      return true;
    },
    now: () => {
      this.clock += CLOCK_STEP_MS;
      return this.clock;
    },
    shouldInterrupt: () => {
      if (Date.now() < this.nextCpuCheck) return false;
      this.nextCpuCheck = Date.now() + CPU_CHECK_MS;
      this.onProgress();
      if (cpuSecondsUsed() > this.cpuDeadline) throw new Halt("time_limit");
      return false;
    },
  };

  constructor(
    private readonly python: Interpreter,
    private readonly onProgress: () => void,
  ) {}

  reset(scratch?: Scratch): void {
    this.python.reset(scratch);
    this.rewind();
  }

  /** Puts the clock and the source of random numbers back to their start. */
  rewind(): void {
    this.python.connect(this.host, "grading");
    this.clock = GRADING_TIME;
  }

  /** Returns a function that comes back to the present state. With `replacing`, the last such one stops working. */
  checkpoint({ replacing = false } = {}): () => void {
    const checkpoint = this.python.checkpoint(replacing ? this.lastCheckpoint : undefined);
    if (replacing) this.lastCheckpoint = checkpoint;
    const clock = this.clock;
    return () => {
      this.python.restore(checkpoint);
      this.python.connect(this.host, "test");
      this.clock = clock;
    };
  }

  /** After a step that is not ok, the interpreter must go back to an earlier state. */
  step<Value>(name: string, args: object, limitSeconds: number): Step<Value> {
    this.onProgress();
    const cpuAtStart = cpuSecondsUsed();
    this.cpuDeadline = cpuAtStart + limitSeconds;
    this.context.step = (): Value => this.python.call<Value>(name, args);
    try {
      // A long call into C never asks the host whether to stop. Only V8's own timeout can end it.
      const timeout = Math.ceil(limitSeconds * this.patience * 1000);
      return { ok: true, value: this.script.runInContext(this.context, { timeout }) };
    } catch (thrown) {
      const timedOut = (thrown as { code?: string } | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      const used = cpuSecondsUsed() - cpuAtStart;
      if (timedOut && used < limitSeconds) throw new Starved(used / (limitSeconds * this.patience));
      const { type, message } =
        timedOut || thrown instanceof Halt
          ? { type: "TimeoutError", message: `took more than ${limitSeconds} s of CPU time` }
          : describeFault(thrown);
      return { ok: false, failure: `${type}: ${message}` };
    }
  }

  /** Repeats work, which must begin by going back to a known state, until a busy machine lets it finish. */
  persist<Value>(work: () => Value): Value {
    try {
      for (;;) {
        try {
          return work();
        } catch (error) {
          if (!(error instanceof Starved)) throw error;
          this.patience = Math.max(this.patience * 2, 2 / Math.max(error.shareOfCpu, 0.02));
        }
      }
    } finally {
      this.patience = USUAL_PATIENCE;
    }
  }
}

export function cpuSecondsUsed(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
