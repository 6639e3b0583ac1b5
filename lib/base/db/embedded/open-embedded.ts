import { existsSync } from "node:fs";
import { mkdir, rm, statfs, writeFile } from "node:fs/promises";
import path from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { AppError, messageOf } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { callsOver, type RemoteCall } from "@/lib/base/shared/server/remote-calls";
import type { OpenDatabase } from "../database";
import type { ThreadMethods } from "./database-thread";
import { embeddedClient, type QueryMethods } from "./embedded-client";
import { lockFolder } from "./lock-folder";

/** Room for Postgres's next log file, and as much again. */
const MIN_FREE_BYTES = 2 * 16 * 2 ** 20;
const RESTART_MS = 3000;

interface Running {
  control: RemoteCall<ThreadMethods>;
  queries: RemoteCall<QueryMethods>;
  thread: Worker;
}

/** PGlite has no lock of its own, and a second process would ruin its files. */
export async function openEmbedded(
  dataFolder: string,
  onError: (error: Error) => void,
): Promise<OpenDatabase> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataFolder);
  const scrubDue = path.join(dataFolder, "scrub-due");
  const oneAtATime = pLimit(1);
  let running: Promise<Running> | undefined;
  let closed = false;

  /** After a crash, as when the disk is full, queries fail for a moment and then start the database again. */
  function current(): Promise<Running> {
    running ??= startThread(path.resolve(dataFolder, "postgres"), (cause) => {
      if (closed) return;
      onError(cause);
      setTimeout(() => (running = closed ? running : undefined), RESTART_MS).unref();
    });
    return running;
  }
  function scrub(): Promise<void> {
    return oneAtATime(async () => {
      if (!existsSync(scrubDue)) return;
      await (await current()).control("scrub", []);
      await rm(scrubDue);
    });
  }

  await current().catch(async (error: unknown) => {
    closed = true;
    await unlock();
    throw error;
  });
  const db = embeddedClient(async () => (await current()).queries);
  return {
    db,
    embedded: {
      erase: (work) => oneAtATime(() => writeFile(scrubDue, "", { flush: true }).then(work)),
      scrub,
      openPort: async () => openPort((await current()).control),
    },
    async check() {
      const { bavail, bsize } = await statfs(dataFolder);
      if (bavail * bsize < MIN_FREE_BYTES) throw new AppError("unavailable", "The database's disk is full.");
      await db.$queryRaw`SELECT 1`;
    },
    async close() {
      await scrub().catch(onError);
      closed = true;
      const { control, thread } = (await running?.catch(() => undefined)) ?? {};
      await control?.("close", []).catch(onError);
      await thread?.terminate();
      await unlock();
    },
  };
}

async function startThread(folder: string, onStop: (cause: Error) => void): Promise<Running> {
  const { port1, port2 } = new MessageChannel();
  const thread = new Worker(packagePath("dist/cli/database-thread.js"), {
    workerData: { folder, control: port2 },
    transferList: [port2],
  });
  let cause: string | undefined;
  const stopped = (): Error =>
    new AppError("unavailable", `The embedded database stopped: ${cause ?? "it was closed"}`);
  const stop = (why: unknown): void => {
    cause ??= messageOf(why);
    void thread.terminate();
  };
  thread
    .on("message", stop)
    .on("error", stop)
    .on("exit", () => onStop(stopped()));
  const control = callsOver<ThreadMethods>(port1, stopped);
  await control("ready", []).catch((error: unknown) => {
    stop(error);
    throw error;
  });
  return { control, thread, queries: callsOver(await openPort(control), stopped) };
}

async function openPort(control: Running["control"]): Promise<MessagePort> {
  const { port1, port2 } = new MessageChannel();
  await control("serve", [port2], [port2]);
  return port1;
}
