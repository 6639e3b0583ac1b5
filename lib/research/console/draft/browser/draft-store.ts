import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { StudyFiles } from "../draft";

/** Unsaved work on a study, and the version that it started from. */
export interface Draft {
  basedOn: number;
  base: StudyFiles;
  files: StudyFiles;
}

export const DRAFTS_KEY = "interject-drafts";
let stored = true;

/** False while the browser refuses to keep the drafts, so that closing the tab would lose them. */
export function draftsAreStored(): boolean {
  return stored;
}

const storage = createJSONStorage<Record<string, Draft | undefined>>(() => {
  const browser = window.localStorage;
  return {
    getItem: (key) => browser.getItem(key),
    removeItem: (key) => browser.removeItem(key),
    setItem(key, value) {
      try {
        browser.setItem(key, value);
        stored = true;
      } catch {
        stored = false;
      }
    },
  };
});

/** By study id. Kept across reloads, and shared by this browser's tabs. */
export const useDrafts = create<Record<string, Draft | undefined>>()(
  persist(() => ({}), { name: DRAFTS_KEY, storage, merge: (saved) => ({ ...(saved as object) }) }),
);
