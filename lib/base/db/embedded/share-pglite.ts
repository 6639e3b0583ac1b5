import type { MessagePort } from "node:worker_threads";
import type { PGlite } from "@electric-sql/pglite";
import pLimit from "p-limit";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { answerCalls } from "@/lib/base/shared/server/remote-calls";
import { USE_UTC } from "../database";
import { migrate } from "../migrate";
import type { QueryMethods } from "./embedded-client";

export interface SharedPglite {
  /** Answers the queries of an `embeddedClient`. */
  serve(port: MessagePort): void;
  /** Runs work between other callers' statements and transactions. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

/**
 * Migrates the database, and lets callers take turns at its one connection. Transactions are plain statements,
 * because the adapter's own would report a failed commit as a success.
 */
export async function sharePglite(pglite: PGlite): Promise<SharedPglite> {
  await pglite.exec(USE_UTC);
  await migrate(pglite);
  const adapter = await new PrismaPGlite(pglite).connect();
  const inTurn = pLimit(1);

  function serve(port: MessagePort): void {
    let open = true;
    let count = 0;
    let held: { transaction: number; release(): void } | undefined;
    async function within<Result>(
      transaction: number | undefined,
      work: () => Promise<Result>,
    ): Promise<Result> {
      if (transaction === undefined) return inTurn(work);
      if (transaction !== held?.transaction) throw new Error("The transaction has ended.");
      return work();
    }
    answerCalls(port, {
      query: (query, transaction) => within(transaction, () => adapter.queryRaw(query)),
      execute: (query, transaction) => within(transaction, () => adapter.executeRaw(query)),
      begin: () =>
        new Promise((resolve, reject) => {
          inTurn(async () => {
            await pglite.exec("BEGIN");
            if (open) {
              await new Promise<void>((release) => {
                held = { transaction: ++count, release };
                resolve(count);
              });
            }
            held = undefined;
            if (pglite.isInTransaction()) await pglite.exec("ROLLBACK");
          }).catch(reject);
        }),
      end(transaction) {
        if (transaction === held?.transaction) held.release();
      },
    } satisfies QueryMethods);
    port.on("close", () => {
      open = false;
      held?.release();
    });
  }
  return { serve, inTurn };
}
