import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { emptyPglite, emptyPostgres, POSTGRES_URL } from "@/lib/base/db/database.fixture";
import { createApiClient } from "@/lib/base/shared/api-client";
import { studyVariant } from "@/lib/definitions/study/server/study.fixture";

const BINARY = path.resolve(process.env.INTERJECT_PACKAGE ?? ".", "bin/interject.mjs");
export const ADMIN_TOKEN = "token-of-the-tests-0123456789abcdef";

export interface AppOptions {
  /** Postgres where TEST_DATABASE_URL is set, unless this says otherwise or `env` names a database. */
  embedded?: boolean;
  env?: Record<string, string>;
  binary?: string;
}

export type App = Awaited<ReturnType<typeof startApp>>;

/** The built product, started as a user starts it, on a database of its own. */
export async function startApp({ embedded = !POSTGRES_URL, env = {}, binary = BINARY }: AppOptions = {}) {
  const folder = await mkdtemp(path.join(tmpdir(), "interject-"));
  const postgres = embedded || env.DATABASE_URL ? null : await emptyPostgres();
  if (embedded && !env.DATABASE_URL)
    await (await emptyPglite(path.join(folder, "interject-data/postgres"))).close();
  // Nothing else is inherited, so that a developer's own keys never reach a test.
  const settings: Record<string, string> = {
    PATH: process.env.PATH ?? "",
    INTERJECT_ADMIN_TOKEN: ADMIN_TOKEN,
    ...(postgres && { DATABASE_URL: postgres.url }),
    ...env,
  };
  const options = { cwd: folder, env: settings as NodeJS.ProcessEnv };

  let output = "";
  let child: ChildProcess;
  function launch(port: string) {
    child = spawn(process.execPath, [binary, "start", "--port", port], options);
    const from = output.length;
    return new Promise<string>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream?.on("data", (chunk) => {
          output += chunk;
          const served = /is serving (\S+)\n/.exec(output.slice(from))?.[1];
          if (served) resolve(served);
        });
      }
      child.on("exit", () => reject(new Error(`The server ended:\n${output}`)));
    });
  }
  async function kill(signal: NodeJS.Signals = "SIGKILL") {
    if (child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "exit");
    }
    return child.exitCode;
  }

  const url = await launch("0");
  const transport = (route: string, init: RequestInit) => fetch(new URL(route, url), init);
  const admin = createApiClient(transport, { authorization: `Bearer ${ADMIN_TOKEN}` });
  async function addPilot({ id, yaml, tasks }: Awaited<ReturnType<typeof studyVariant>>) {
    await admin.send("/api/admin/studies", { body: { yaml, tasks } });
    await admin.send(`/api/admin/studies/${id}/status`, { method: "PUT", body: { status: "pilot" } });
    return id;
  }
  return {
    url,
    /** The working folder of the server and of commands. */
    folder,
    databaseUrl: settings.DATABASE_URL,
    transport,
    admin,
    pid: () => child.pid,
    output: () => output,
    kill,
    /** After `kill`, on the same port and data. */
    restart: () => launch(new URL(url).port),
    /** Runs a command against this server. Rejects unless it exits 0. */
    cli: (...args: string[]) =>
      promisify(execFile)(process.execPath, [binary, ...args], { ...options, maxBuffer: 2 ** 28 }),
    /** Saves a bundled study under a new id, as a pilot, with values set by dotted path. Returns the id. */
    addStudy: async (base: string, changes: Record<string, unknown> = {}) =>
      addPilot(await studyVariant(base, changes)),
    addPilot,
    async stop() {
      await kill("SIGTERM");
      await postgres?.drop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
