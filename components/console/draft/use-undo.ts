import { useState } from "react";
import type { Draft } from "@/lib/research/console/draft/browser/draft-store";

const MAX_STEPS = 100;

interface History {
  earlier: (Draft | undefined)[];
  /** What the last step left. A save, or an edit in another tab, leaves something else and so ends the history. */
  left?: Draft;
  typingIn?: string;
}

interface Undo {
  /** Changes with the same `typingIn` in a row make one step. */
  record(before: Draft | undefined, after: Draft | undefined, typingIn?: string): void;
  undo?(): void;
}

export function useUndo(
  current: Draft | undefined,
  replace: (draft: Draft | undefined) => Draft | undefined,
): Undo {
  const [history, setHistory] = useState<History>({ earlier: [] });
  function undo(): void {
    setHistory({ earlier: history.earlier.slice(0, -1), left: replace(history.earlier.at(-1)) });
  }
  return {
    record: (before, left, typingIn) =>
      setHistory((past) => {
        const earlier = before && past.left === before ? past.earlier : [];
        const continues = earlier.length > 0 && typingIn !== undefined && typingIn === past.typingIn;
        return { earlier: continues ? earlier : [...earlier, before].slice(-MAX_STEPS), left, typingIn };
      }),
    undo: history.earlier.length > 0 && history.left === current ? undo : undefined,
  };
}
