import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { nanoid } from "nanoid";
import { openEmbedded } from "@/lib/base/db/embedded/open-embedded";
import { openPostgres } from "@/lib/base/db/open-postgres";
import { createGrader } from "@/lib/base/python/server/grader";
import { provideServices, type Services } from "@/lib/base/services/services";
import { AppError } from "@/lib/base/shared/errors";
import { packagePath } from "@/lib/base/shared/server/package-path";
import { createLog } from "./create-log";
import { readFromDataFolder, writeToDataFolder } from "./data-folder";
import { createHeavyThreads } from "./heavy-threads";
import { type Jobs, startJobs } from "./jobs";
import { loadBundledStudies } from "./load-bundled-studies";
import { createRequestListener } from "./request-listener";
import { readSettings } from "./settings";

/** How long requests and gradings under way may take to end. */
const SHUTDOWN_MS = 8000;

export interface StartOptions {
  port: number;
  host: string;
  data: string;
  dev: boolean;
}

export interface App {
  url: string;
  services: Services;
  stop(): Promise<void>;
}

export async function startApp({ port, host, data, dev }: StartOptions): Promise<App> {
  const settings = readSettings(process.env);
  const log = createLog(settings.INTERJECT_LOG_LEVEL);
  const build = dev ? nanoid() : await readFile(packagePath("dist/sources.sha256"), "utf8");
  const onError = (err: Error): void => log.error({ err }, "database connection lost");
  const database = settings.DATABASE_URL
    ? await openPostgres(settings.DATABASE_URL, onError)
    : await openEmbedded(data, onError);
  const heavyThreads = createHeavyThreads(build, database.embedded);

  let jobs: Jobs | undefined;
  const services: Services = {
    db: database.db,
    embedded: database.embedded,
    checkDatabase: database.check,
    heavyThreads,
    build,
    grader: createGrader(),
    log,
    adminToken: settings.INTERJECT_ADMIN_TOKEN ?? keptToken(data),
    env: process.env,
    now: Date.now,
    wakeJobs: () => jobs?.wake(),
  };
  provideServices(services);

  let server: Server;
  try {
    await loadBundledStudies(services);
    server = await listen(
      await createRequestListener({ dev, proxies: settings.INTERJECT_PROXIES }),
      port,
      host,
    );
  } catch (error) {
    await database.close();
    throw error;
  }
  jobs = startJobs(services, database.embedded);

  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  const url = `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
  writeToDataFolder(data, "url", url);
  log.info({ url, database: database.embedded ? "embedded" : "postgres" }, "started");

  async function stop(): Promise<void> {
    log.info("stopping");
    const closed = once(server.close(), "close");
    // A connection that is kept alive becomes idle only once its request is answered.
    const idle = setInterval(() => server.closeIdleConnections(), 100);
    await Promise.race([Promise.all([closed, jobs?.stop()]), delay(SHUTDOWN_MS)]);
    clearInterval(idle);
    server.closeAllConnections();
    await heavyThreads.close();
    await services.grader.close();
    await database.close();
    log.info("stopped");
  }
  return { url, services, stop };
}

function keptToken(data: string): string {
  const token = readFromDataFolder(data, "admin-token") ?? nanoid(32);
  writeToDataFolder(data, "admin-token", token);
  return token;
}

async function listen(listener: RequestListener, port: number, host: string): Promise<Server> {
  // Longer than a proxy's usual minute, so that it never reuses a connection that we are closing.
  const server = createServer({ keepAliveTimeout: 65_000 }, listener).listen({ port, host, backlog: 2048 });
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new AppError("conflict", `Port ${port} is in use. Give another with --port.`);
  });
  return server;
}
