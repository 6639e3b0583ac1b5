import { availableParallelism } from "node:os";
import pLimit, { type LimitFunction } from "p-limit";
import { withBasePackages } from "../packages";
import { PythonProcess } from "./python-process";
import { type Runtime, readRuntime, requireInstalled } from "./runtime";

/** A child that is not the last one used ends after this long without work, to give back its memory. */
const IDLE_MS = 15 * 60_000;

/** Each has a queue of its own. A participant waits for urgent work, and nobody waits for background work. */
export type Lane = "usual" | "urgent" | "background";

/** Background work pauses for all other grading, so it may have every core. */
export const BACKGROUND_PLACES = Math.min(availableParallelism(), 4);

interface Slot {
  key: string;
  process: PythonProcess;
  busy: boolean;
  idleTimer?: NodeJS.Timeout;
}

/** Children by the packages they hold. A task gets exactly its own, so its scores never depend on the child. */
export class Pool {
  /** The one used longest ago comes first. */
  private slots: Slot[] = [];
  private readonly limits: Record<Lane, LimitFunction>;
  /** How many children may be busy at once, as far as this pool has been used. */
  private capacity: number;
  private runtime: Runtime | undefined;
  private closed = false;

  constructor(concurrency: number) {
    this.limits = {
      usual: pLimit(concurrency),
      // One more place, so that one submission in which everything hangs does not hold up the others.
      urgent: pLimit(concurrency + 1),
      background: pLimit(BACKGROUND_PLACES),
    };
    this.capacity = concurrency;
  }

  /** With no packages named, any child will do. */
  use<Result>(
    packages: string[] | null,
    work: (process: PythonProcess) => Promise<Result>,
    lane: Lane = "usual",
  ): Promise<Result> {
    const limit = this.limits[lane];
    const beside = lane === "urgent" ? this.limits.usual.concurrency : 0;
    this.capacity = Math.max(this.capacity, limit.concurrency + beside);
    return limit(async () => {
      const slot = this.find(packages, (candidate) => !candidate.busy) ?? this.start(packages ?? []);
      this.slots = [...this.slots.filter((other) => other !== slot), slot];
      slot.busy = true;
      try {
        return await work(slot.process);
      } finally {
        slot.busy = false;
        clearTimeout(slot.idleTimer);
        slot.idleTimer = setTimeout(() => this.retire(slot), IDLE_MS).unref();
      }
    });
  }

  warm(packages: string[]): void {
    if (!this.find(packages, () => true)) this.start(packages);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.slots.splice(0).map((slot) => slot.process.stop()));
  }

  private retire(slot: Slot): void {
    if (!slot.busy && slot !== this.slots.at(-1)) void slot.process.stop();
  }

  private find(packages: string[] | null, suits: (slot: Slot) => boolean): Slot | undefined {
    this.slots = this.slots.filter((slot) => slot.process.alive);
    const key = packages && withBasePackages(packages).join();
    return this.slots.findLast((slot) => (key === null || slot.key === key) && suits(slot));
  }

  private start(wanted: string[]): Slot {
    if (this.closed) throw new Error("The grader is closed.");
    const packages = withBasePackages(wanted);
    this.runtime ??= readRuntime();
    requireInstalled(this.runtime, packages);
    // One child more than can be busy, so that a study with two sets of packages keeps both ready.
    if (this.slots.length > this.capacity) void this.slots.find((slot) => !slot.busy)?.process.stop();
    const slot = {
      key: packages.join(),
      process: new PythonProcess(this.runtime, packages),
      busy: false,
    };
    this.slots.push(slot);
    return slot;
  }
}
