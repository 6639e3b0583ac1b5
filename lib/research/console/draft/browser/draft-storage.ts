import { type IDBPDatabase, openDB } from "idb";
import { create } from "zustand";
import type { PersistStorage, StorageValue } from "zustand/middleware";

/** localStorage holds about five million characters, and each keystroke writes all of them again. */
const MAX_SMALL_CHARACTERS = 1_000_000;
/** What localStorage holds in place of large drafts. Changing it is what tells the other tabs. */
const IN_DATABASE = "indexedDB:";
const PAUSE_MS = 300;

/** Unless the drafts are `stored`, closing the tab would lose something. */
export const useStorageState = create<"stored" | "storing" | "refused">(() => "stored");

let database: Promise<IDBPDatabase> | undefined;
function open(): Promise<IDBPDatabase> {
  database ??= openDB("interject-drafts", 1, { upgrade: (db) => void db.createObjectStore("drafts") });
  return database;
}

/** Small drafts are written at once to localStorage. Large ones go to IndexedDB when typing pauses. */
export function draftStorage<State>(): PersistStorage<State> {
  let newest: StorageValue<State> | undefined;
  const finish = (write: () => void): void => {
    try {
      write();
      useStorageState.setState("stored");
    } catch {
      useStorageState.setState("refused");
    }
  };

  async function writeLarge(key: string, value: StorageValue<State>): Promise<void> {
    try {
      if (value === newest) await (await open()).put("drafts", value, key);
      if (value === newest) finish(() => localStorage.setItem(key, IN_DATABASE + Date.now()));
    } catch {
      if (value === newest) useStorageState.setState("refused");
    }
  }

  return {
    getItem(key) {
      const text = globalThis.window?.localStorage.getItem(key) ?? "null";
      if (!text.startsWith(IN_DATABASE)) return JSON.parse(text);
      // An edit made during the read is newer than what was read.
      const before = newest;
      return open()
        .then((db) => db.get("drafts", key))
        .then((stored) => (newest === before ? stored : newest));
    },
    setItem(key, value) {
      newest = value;
      if (charactersIn(value) > MAX_SMALL_CHARACTERS) {
        useStorageState.setState("storing");
        setTimeout(() => writeLarge(key, value), PAUSE_MS);
        return;
      }
      finish(() => localStorage.setItem(key, JSON.stringify(value)));
      void database?.then((db) => db.delete("drafts", key)).catch(() => {});
    },
    removeItem: (key) => localStorage.removeItem(key),
  };
}

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  return Object.values(value ?? {}).reduce<number>((sum, part) => sum + charactersIn(part), 0);
}
