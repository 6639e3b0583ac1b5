import type { Logger } from "pino";
import type { Database } from "@/lib/base/db/database";
import type { Grader } from "@/lib/base/python/server/grader";

/** What `interject start` opens once and everything on the server uses. */
export interface Services {
  db: Database;
  /** False for the embedded database, which does not fsync. */
  durable: boolean;
  grader: Grader;
  log: Logger;
  adminToken: string;
  env: Record<string, string | undefined>;
  now(): number;
  /** Asks the background jobs to look for work at once. */
  wakeJobs(): void;
}

// Next loads a module once for each bundle, so a module variable would not be shared.
const SLOT = Symbol.for("interject.services");
const holder = globalThis as { [SLOT]?: Services };

export function provideServices(services: Services): void {
  holder[SLOT] = services;
}

export function getServices(): Services {
  const services = holder[SLOT];
  if (!services) throw new Error("The web app must be started with `interject start`.");
  return services;
}
