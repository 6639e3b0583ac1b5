import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { messageOf } from "@/lib/base/shared/errors";
import type { OutboxEntry, OutboxStore } from "../outbox";

// Pages of later releases must deliver what this one left, so these names and the entry's shape are fixed.
const DATABASE = "interject";
const STORE = "outbox";
/** Some browsers never answer when storage is blocked. */
const OPEN_TIMEOUT_MS = 10_000;

/** One participant's entries in IndexedDB. If that fails, the study goes on from memory. */
export class BrowserOutboxStore implements OutboxStore {
  /** Why storage failed, once it has. */
  fault: string | null = null;
  private db: IDBPDatabase | undefined;

  constructor(private readonly participant: string) {}

  /** What is stored now, by key. */
  async read(): Promise<OutboxEntry[]> {
    try {
      this.db ??= await Promise.race([
        openDB(DATABASE, 1, { upgrade: (db) => db.createObjectStore(STORE) }),
        new Promise<never>((_, reject) =>
          setTimeout(reject, OPEN_TIMEOUT_MS, new Error("IndexedDB did not open")),
        ),
      ]);
      return await this.db.getAll(STORE, IDBKeyRange.bound([this.participant], [this.participant, []]));
    } catch (error) {
      this.fail(error);
      return [];
    }
  }

  put(entry: OutboxEntry): void {
    this.write((store) => [store.put(entry, this.keyOf(entry))]);
  }

  remove(entries: OutboxEntry[]): void {
    this.write((store) => entries.map((entry) => store.delete(this.keyOf(entry))));
  }

  private keyOf({ stream, event }: OutboxEntry): IDBValidKey {
    return [this.participant, stream, event.seq];
  }

  private write(work: (store: ReturnType<typeof writable>["store"]) => Promise<unknown>[]): void {
    if (!this.db) return;
    try {
      const transaction = writable(this.db);
      Promise.all([...work(transaction.store), transaction.done]).catch((error: unknown) => this.fail(error));
      // Without this, a page that is closing may never commit.
      transaction.commit();
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    this.fault ??= messageOf(error);
  }
}

function writable(db: IDBPDatabase): IDBPTransaction<unknown, [typeof STORE], "readwrite"> {
  return db.transaction(STORE, "readwrite");
}
