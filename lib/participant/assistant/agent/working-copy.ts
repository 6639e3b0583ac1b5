import { type Files, textOf } from "@/lib/definitions/files/files";
import { mergeChange } from "@/lib/definitions/files/merge-change";
import type { WorkingFiles } from "./workspace-tools";

export interface WorkingCopy extends WorkingFiles {
  /** By path, the text that the agent began from, and its own. */
  edited(): Map<string, { base: string | null; changed: string }>;
}

/** Keeps the agent's edits apart from the participant's files. It takes in their typing for as long as the two do not clash. */
export function workingCopy(theirs: () => Files): WorkingCopy {
  const own: ReturnType<WorkingCopy["edited"]> = new Map();
  function edited(): typeof own {
    const files = theirs();
    for (const [path, { base, changed }] of own) {
      if (base === null || !(path in files)) continue;
      const current = textOf(files, path);
      const merged = mergeChange({ base, changed, current });
      if (merged !== null) own.set(path, { base: current, changed: merged });
    }
    return own;
  }
  return {
    edited,
    files: () => ({
      ...theirs(),
      ...Object.fromEntries([...edited()].map(([path, { changed }]) => [path, changed])),
    }),
    edit({ path, base, changed }) {
      own.set(path, { base: own.has(path) ? (own.get(path)?.base ?? null) : base, changed });
      return { outcome: "ok", result: "Done." };
    },
  };
}
