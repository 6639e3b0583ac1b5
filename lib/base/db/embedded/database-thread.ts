// The embedded database runs in this thread, so that a slow query or a crash of Postgres does not stop the server.
import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import path from "node:path";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { answerCalls } from "@/lib/base/shared/server/remote-calls";
import { sharePglite } from "./share-pglite";

export type ThreadMethods = {
  ready(): Promise<void>;
  serve(port: MessagePort): Promise<void>;
  scrub(): Promise<void>;
  close(): Promise<void>;
};

const { folder, control } = workerData as { folder: string; control: MessagePort };

const SETTINGS = [
  "fsync=on",
  "wal_sync_method=fsync",
  // A reused log file would still hold erased rows.
  "wal_recycle=off",
  "wal_level=minimal",
  "max_wal_senders=0",
];

/** Windows cannot sync a folder, and does not need to. */
function sync(descriptor: number): void {
  if (process.platform !== "win32" || fstatSync(descriptor).isFile()) fsyncSync(descriptor);
}

function syncPath(file: string): void {
  const descriptor = openSync(file, process.platform === "win32" ? "r+" : "r");
  sync(descriptor);
  closeSync(descriptor);
}

interface NodeFs {
  stream_ops: { fsync?(stream: { nfd: number }): number };
  tryFSOperation(operation: () => void): void;
}

/** PGlite's file layer ignores fsync. */
const realFsync: Extension = {
  name: "fsync",
  async setup(_pglite, options) {
    const addFsync = ({ NODEFS }: { NODEFS: NodeFs }): void => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        NODEFS.tryFSOperation(() => sync(nfd));
        return 0;
      };
    };
    return { emscriptenOpts: { ...options, preRun: [...options.preRun, addFsync] } };
  },
};

/** Under another name first, so that an interrupted first start leaves no half-made database. */
async function initialise(): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  for (const name of readdirSync(unfinished, { recursive: true, encoding: "utf8" }))
    syncPath(path.join(unfinished, name));
  renameSync(unfinished, folder);
  syncPath(path.dirname(folder));
}

async function open(): Promise<{ pglite: PGlite } & Awaited<ReturnType<typeof sharePglite>>> {
  if (!existsSync(folder)) await initialise();
  const pglite = await PGlite.create(folder, {
    startParams: [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ["-c", setting])],
    extensions: { realFsync },
    // After one of these, PGlite loops for ever. The server ends this thread instead.
    onStderr(text) {
      const cause = /\b(?:PANIC|FATAL): +(.*)/.exec(text)?.[1];
      if (cause) {
        parentPort?.postMessage(cause);
        // Until then, nothing more may be written or answered.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      }
      return true;
    },
  });
  return { pglite, ...(await sharePglite(pglite)) };
}

/** Copies the living rows to new files, and drops every log file that was written before. */
async function scrub(pglite: PGlite): Promise<void> {
  const { rows } = await pglite.query<{ name: string }>(
    "SELECT pg_walfile_name(pg_current_wal_insert_lsn()) AS name",
  );
  const logs = path.join(folder, "pg_wal");
  // A folder made by an earlier release has old log files, renamed for later use.
  for (const name of readdirSync(logs)) {
    if (/^[0-9A-F]{24}$/.test(name) && name > (rows[0]?.name ?? name)) rmSync(path.join(logs, name));
  }
  for (const statement of ["VACUUM FULL", "SELECT pg_switch_wal()", "CHECKPOINT"])
    await pglite.exec(statement);
}

const opened = open();
opened.catch(() => {});
answerCalls(control, {
  ready: async () => void (await opened),
  serve: async (port) => (await opened).serve(port),
  scrub: () => opened.then(({ pglite, inTurn }) => inTurn(() => scrub(pglite))),
  close: () => opened.then(({ pglite, inTurn }) => inTurn(() => pglite.close())),
} satisfies ThreadMethods);
