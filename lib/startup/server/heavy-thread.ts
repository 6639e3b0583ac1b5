// Exports, reports, backups, restores and task imports run here, one job at a time.
import os from "node:os";
import { type MessagePort, workerData } from "node:worker_threads";
import type { Database } from "@/lib/base/db/database";
import { embeddedClient, type QueryMethods } from "@/lib/base/db/embedded/embedded-client";
import { openPostgres } from "@/lib/base/db/open-postgres";
import { createGrader } from "@/lib/base/python/server/grader";
import type { Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { answerCalls, callsOver, type RemoteCall } from "@/lib/base/shared/server/remote-calls";
import { performJob } from "@/lib/research/heavy-work/server/heavy-jobs";
import { createLog } from "./create-log";
import { readSettings } from "./settings";

export interface HeavyThreadData {
  control: MessagePort;
  build: string;
  /** Shared with the server: how much is done, and the total. */
  progress: Float64Array;
}

export type HeavyMethods = {
  /** `port` leads to the embedded database, if that is in use. */
  start(
    job: string,
    input: object,
    port?: MessagePort,
  ): Promise<{ status: number; headers: [string, string][] }>;
  /** The next part of the response's body. */
  read(): Promise<Uint8Array | undefined>;
  cancel(): void;
  finish(): Promise<void>;
};

const NICENESS = 10;
/** One statement of a restore can take minutes. */
const SILENCE_MS = 600_000;

const { control, build, progress } = workerData as HeavyThreadData;
const { DATABASE_URL, INTERJECT_LOG_LEVEL } = readSettings(process.env);
const log = createLog(INTERJECT_LOG_LEVEL);
// Elsewhere this would lower the whole process. With the embedded database, participants may be waiting for us.
if (process.platform === "linux" && DATABASE_URL) os.setPriority(Math.min(os.getPriority() + NICENESS, 19));

let db: Database | undefined;
let queries: RemoteCall<QueryMethods>;
let current: { port?: MessagePort; services: Services; cancelled: AbortController } | undefined;
let body: ReadableStreamDefaultReader<Uint8Array> | undefined;

async function connect(): Promise<Database> {
  if (!DATABASE_URL) return embeddedClient(async () => queries);
  const onError = (err: Error): void => log.error({ err }, "database connection lost");
  return (await openPostgres(DATABASE_URL, onError, { connections: 3, silenceMs: SILENCE_MS })).db;
}

answerCalls(control, {
  async start(job, input, port) {
    const cancelled = new AbortController();
    if (port) queries = callsOver(port, () => new AppError("unavailable", "The embedded database stopped."));
    db ??= await connect();
    const services: Services = {
      db,
      embedded: port && { erase: (work) => work() },
      checkDatabase: async () => {},
      build,
      // Its own, so that checking imported tasks delays no participant's grade.
      grader: createGrader({ concurrency: 1 }),
      log,
      adminToken: "",
      env: process.env,
      now: Date.now,
      wakeJobs: () => {},
      reportProgress: (done, total) => progress.set([done, total]),
    };
    current = { port, services, cancelled };
    const response = await performJob(services, job, input, cancelled.signal);
    body = response.body?.getReader();
    return { status: response.status, headers: [...response.headers] };
  },
  read: async () => (await body?.read())?.value,
  cancel: () => current?.cancelled.abort(),
  async finish() {
    await body?.cancel().catch(() => {});
    await current?.services.grader.close();
    current?.port?.close();
    [current, body] = [undefined, undefined];
  },
} satisfies HeavyMethods);
