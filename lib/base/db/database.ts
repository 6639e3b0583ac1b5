import type { MessagePort } from "node:worker_threads";
import type { Prisma, PrismaClient } from "./generated/client";

// Types only: the web app uses the client that `interject start` opened, and must not bundle another.
export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;
export type * from "./generated/client";

/** What only the embedded database has. It has one connection, so a transaction makes everyone else wait. */
export interface Embedded {
  /** Runs work that deletes personal data, and notes that the files are due for a `scrub`. */
  erase<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Rewrites the files if they may hold erased rows. Every query waits meanwhile. */
  scrub(): Promise<void>;
  /** A way in for another thread. */
  openPort(): Promise<MessagePort>;
}

export interface OpenDatabase {
  db: Database;
  embedded?: Embedded;
  /** Rejects, with a cause that is safe to show to anyone, unless the database can store data. */
  check(): Promise<void>;
  close(): Promise<void>;
}

// When a class starts at the same minute, its transactions queue. Waiting beats failing.
export const TRANSACTION_OPTIONS = { maxWait: 60_000, timeout: 60_000 };

// The adapters write times with no zone. Not a start-up option, which one in the URL would replace.
export const USE_UTC = "SET TimeZone = 'UTC'";
