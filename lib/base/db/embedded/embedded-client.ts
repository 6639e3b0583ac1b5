import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";
import type { RemoteCall } from "@/lib/base/shared/server/remote-calls";
import { type Database, TRANSACTION_OPTIONS } from "../database";
import { PrismaClient } from "../generated/client";

type Adapter = Awaited<ReturnType<SqlDriverAdapterFactory["connect"]>>;
type Query = Parameters<Adapter["queryRaw"]>[0];

export type QueryMethods = {
  query(query: Query, transaction?: number): ReturnType<Adapter["queryRaw"]>;
  execute(query: Query, transaction?: number): Promise<number>;
  /** Waits for its turn. Nobody else's statements run until `end`. */
  begin(): Promise<number>;
  end(transaction: number): void;
};

const NAMES = { provider: "postgres", adapterName: "embedded" } as const;

/** A Prisma client for the embedded database in another thread. */
export function embeddedClient(connect: () => Promise<RemoteCall<QueryMethods>>): Database {
  const adapter: Adapter = {
    ...NAMES,
    queryRaw: async (query) => (await connect())("query", [query]),
    executeRaw: async (query) => (await connect())("execute", [query]),
    async startTransaction() {
      const call = await connect();
      const transaction = await call("begin", []);
      // Prisma has sent COMMIT or ROLLBACK by then, and has had its answer.
      const end = (): Promise<void> => call("end", [transaction]).catch(() => {});
      return {
        ...NAMES,
        options: { usePhantomQuery: false },
        queryRaw: (query) => call("query", [query, transaction]),
        executeRaw: (query) => call("execute", [query, transaction]),
        commit: end,
        rollback: end,
      };
    },
    executeScript: () => Promise.reject(new Error("Scripts run only in migrations.")),
    getConnectionInfo: () => ({ supportsRelationJoins: true }),
    dispose: async () => {},
  };
  return new PrismaClient({
    adapter: { ...NAMES, connect: async () => adapter },
    transactionOptions: TRANSACTION_OPTIONS,
  });
}
