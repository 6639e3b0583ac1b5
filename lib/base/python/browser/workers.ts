import type { LauncherReport, LauncherRequest, WorkerReply } from "./worker/protocol";

/** How long after the first worker is ready the spare starts, so that it competes with nothing urgent. */
const SPARE_DELAY_MS = 1500;
/** In Firefox, `new Worker` inside a worker sometimes never returns. The launcher is then replaced. */
const LAUNCH_LIMIT_MS = 3000;

class LauncherStuck extends Error {
  constructor() {
    super("Python took too long to start.");
  }
}

export interface PythonWorker {
  id: number;
  packages: string[];
  port: MessagePort;
  ready: Promise<void>;
  /** Hears what the worker says during a run, or why it failed. */
  listener?: (reply: WorkerReply | Error) => void;
}

export interface WorkerOptions {
  workerUrl: string;
  /** Whether to keep a second worker ready. It costs as much time and memory as the first. */
  spare?: boolean;
}

/** A Python worker to run programs in, and a spare to take its place at once when it has to be killed. */
export class Workers {
  private onLaunch = (): void => {};
  /** Resolves when the first worker is under way, and no longer needs the page's thread. */
  readonly launched = new Promise<void>((resolve) => (this.onLaunch = resolve));
  private launcher: Worker | undefined;
  private active: PythonWorker | undefined;
  private spare: PythonWorker | undefined;
  private spareTimer: ReturnType<typeof setTimeout> | undefined;
  private launchTimer: ReturnType<typeof setTimeout> | undefined;
  private nextId = 0;
  /** The packages of the last worker that loaded. */
  private loaded: string[] | undefined;
  /** All that have been asked for. A new worker starts with these. */
  private packages: string[] = [];

  constructor(private readonly options: WorkerOptions) {}

  /** Rejects if Python cannot be loaded. The next call tries again. */
  load(packages: string[]): Promise<PythonWorker> {
    return this.loadOnce(packages).catch((error: Error) =>
      error instanceof LauncherStuck ? this.loadOnce(packages) : Promise.reject(error),
    );
  }

  private async loadOnce(packages: string[]): Promise<PythonWorker> {
    const suits = (worker?: PythonWorker): boolean =>
      packages.every((name) => worker?.packages.includes(name));
    this.packages = [...new Set([...this.packages, ...packages])].sort();
    this.active ??= this.start();
    let worker = this.active;
    // The spare loads the new packages, so that the active worker can still run programs that do not need them.
    if (!suits(worker)) {
      if (this.spare && !suits(this.spare))
        this.fail(this.spare, new Error("Python was restarted with more packages."));
      this.spare ??= this.start();
      worker = this.spare;
    }
    await worker.ready.catch((error: Error) => {
      // Several callers may be waiting, and the first of them has already begun again.
      if (error instanceof LauncherStuck) throw error;
      // Programs that need no more than before must still run.
      this.packages = this.loaded ?? [];
      // Downloads that have never worked are not worth keeping.
      if (!this.loaded && !this.active) this.dispose();
      throw error;
    });
    this.loaded = worker.packages;
    if (this.options.spare !== false && !this.spare && this.active)
      this.spareTimer ??= setTimeout(() => this.startSpare(), SPARE_DELAY_MS);
    return worker;
  }

  /** Makes a worker that `load` gave the active one. No run may be under way. */
  use(worker: PythonWorker): void {
    if (worker !== this.spare || !this.active) return;
    this.end(this.active);
    this.load([]).catch(() => {});
  }

  private startSpare(): void {
    this.spareTimer = undefined;
    if (this.active) this.spare ??= this.start();
  }

  /** Kills a worker, and gets another ready. */
  replace(worker: PythonWorker): void {
    this.end(worker);
    this.load([]).catch(() => {});
  }

  dispose(): void {
    clearTimeout(this.spareTimer);
    this.spareTimer = undefined;
    this.failAll(new Error("Python was closed."));
  }

  private start(): PythonWorker {
    const { port1, port2 } = new MessageChannel();
    const worker: PythonWorker = {
      id: this.nextId++,
      packages: this.packages,
      port: port1,
      ready: Promise.resolve(),
    };
    worker.ready = new Promise((resolve, reject) => {
      worker.listener = (reply) => (reply instanceof Error ? reject(reply) : resolve());
    });
    // Nobody waits for a spare.
    worker.ready.catch(() => {});
    port1.onmessage = ({ data: reply }: MessageEvent<WorkerReply>) =>
      reply.type === "failed" ? this.fail(worker, new Error(reply.message)) : worker.listener?.(reply);
    this.launcher ??= this.startLauncher();
    const request: LauncherRequest = {
      type: "start",
      id: worker.id,
      packages: worker.packages,
      port: port2,
    };
    this.launcher.postMessage(request, [port2]);
    return worker;
  }

  private startLauncher(): Worker {
    const launcher = new Worker(this.options.workerUrl, { type: "module" });
    launcher.onerror = () => this.failAll(new Error("Python could not be downloaded."));
    launcher.onmessage = ({ data }: MessageEvent<LauncherReport>) => {
      if (data.type !== "failed") {
        clearTimeout(this.launchTimer);
        if (data.type === "launching")
          this.launchTimer = setTimeout(() => this.failAll(new LauncherStuck()), LAUNCH_LIMIT_MS);
        else this.onLaunch();
        return;
      }
      const worker = [this.active, this.spare].find((candidate) => candidate?.id === data.id);
      if (worker) this.fail(worker, new Error(data.message));
    };
    return launcher;
  }

  private failAll(error: Error): void {
    clearTimeout(this.launchTimer);
    for (const worker of [this.spare, this.active]) if (worker) this.fail(worker, error);
    this.launcher?.terminate();
    this.launcher = undefined;
  }

  private fail(worker: PythonWorker, error: Error): void {
    this.end(worker);
    worker.listener?.(error);
  }

  private end(worker: PythonWorker): void {
    worker.port.onmessage = null;
    worker.port.close();
    this.launcher?.postMessage({ type: "end", id: worker.id } satisfies LauncherRequest);
    if (worker === this.active) this.active = this.spare;
    if (worker === this.spare || this.active === this.spare) this.spare = undefined;
  }
}
