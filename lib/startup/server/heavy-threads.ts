import type { FileHandle } from "node:fs/promises";
import { MessageChannel, Worker } from "node:worker_threads";
import pLimit from "p-limit";
import type { Actor } from "@/lib/base/access/roles";
import type { Embedded } from "@/lib/base/db/database";
import type { HeavyThreads } from "@/lib/base/services/services";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { callsOver, type RemoteCall } from "@/lib/base/shared/server/remote-calls";
import type { HeavyMethods, HeavyThreadData } from "./heavy-thread";

const MAX_JOBS = 4;
const MAX_HEAP_MB = 2048;
/** One thread is kept this long after its job, so that the next job starts at once. */
const IDLE_MS = 10 * 60_000;

interface Thread {
  worker: Worker;
  call: RemoteCall<HeavyMethods>;
  progress: Float64Array;
  idleTimer?: NodeJS.Timeout;
}

/** Each job has a thread to itself, so that none holds the embedded database while another keeps it busy. */
export function createHeavyThreads(
  build: string,
  embedded?: Embedded,
): HeavyThreads & { close(): Promise<void> } {
  const limit = pLimit(MAX_JOBS);
  /** Each thread's job, or null once its response has ended and it only tidies up. */
  const busy = new Map<Thread, { job: string; actor?: Actor } | null>();
  let idle: Thread | undefined;

  function startThread(): Thread {
    const { port1, port2 } = new MessageChannel();
    const progress = new Float64Array(new SharedArrayBuffer(16));
    const worker = new Worker(packagePath("dist/cli/heavy-thread.js"), {
      workerData: { control: port2, build, progress } satisfies HeavyThreadData,
      transferList: [port2],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    });
    let cause = "it ran out of memory, or the server is stopping";
    worker.on("error", (error) => (cause = messageOf(error)));
    worker.on("exit", () => (idle = idle?.worker === worker ? undefined : idle));
    const call = callsOver<HeavyMethods>(
      port1,
      () => new AppError("unavailable", `The job stopped: ${cause}.`),
    );
    return { worker, call, progress };
  }

  function retire(thread: Thread): void {
    if (idle === thread) idle = undefined;
    clearTimeout(thread.idleTimer);
    void thread.worker.terminate();
  }

  /** Resolves once the response has been read, cancelled or broken off. */
  async function runJob(
    job: string,
    input: object,
    signal: AbortSignal | undefined,
    respond: (response: Response) => void,
  ): Promise<void> {
    signal?.throwIfAborted();
    const port = await embedded?.openPort();
    const thread = idle ?? startThread();
    const { call } = thread;
    idle = undefined;
    clearTimeout(thread.idleTimer);
    thread.progress.fill(0);
    busy.set(thread, { job, actor: (input as { actor?: Actor }).actor });
    const cancel = (): void => void call("cancel", []).catch(() => {});
    signal?.addEventListener("abort", cancel);
    try {
      const { file } = input as { file?: string | FileHandle };
      const moved = [port, typeof file === "object" ? file : undefined].filter((item) => item !== undefined);
      const head = await call("start", [job, input, port], moved);
      signal?.throwIfAborted();
      await new Promise<void>((end) => {
        const body = new ReadableStream<Uint8Array>({
          start(stream) {
            signal?.addEventListener("abort", () => end(stream.error(signal.reason)));
          },
          async pull(stream) {
            const chunk = await call("read", []).catch((error: unknown) => {
              end();
              throw error;
            });
            if (chunk) stream.enqueue(chunk);
            else end(stream.close());
          },
          cancel: () => end(),
        });
        respond(new Response(body, head));
      });
    } finally {
      signal?.removeEventListener("abort", cancel);
      busy.set(thread, null);
      const sound = await call("finish", []).then(
        () => true,
        () => false,
      );
      busy.delete(thread);
      if (!sound) retire(thread);
      else {
        // The job that ended last is the likeliest to be asked for again, and this thread has its code and data loaded.
        if (idle) retire(idle);
        idle = thread;
        thread.idleTimer = setTimeout(() => retire(thread), IDLE_MS).unref();
      }
    }
  }

  return {
    run: (job, input, signal) =>
      new Promise((resolve, reject) => limit(runJob, job, input, signal, resolve).catch(reject)),
    underWay: (by) =>
      [...busy].flatMap(([{ progress }, work]) =>
        work && (!by || by.id === work.actor?.id)
          ? { job: work.job, done: progress[0] ?? 0, total: progress[1] ?? 0 }
          : [],
      ),
    async close() {
      limit.clearQueue();
      await Promise.all([idle, ...busy.keys()].map((thread) => thread?.worker.terminate()));
    },
  };
}
