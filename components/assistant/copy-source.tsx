"use client";

import { type ReactNode, useCallback, useEffect, useRef } from "react";
import type { Source } from "@/lib/participant/assistant/pane/pane";
import { useController } from "./controller-context";

interface CopySourceProps extends Source {
  /** Gets the listener for the copy buttons inside. */
  children(onCopy: (text: string) => void): ReactNode;
}

/** Logs what is copied out of a card or reply, by a button or as a selection. */
export function CopySource({ source, sourceId, children }: CopySourceProps): ReactNode {
  const actions = useController()?.actions;
  const element = useRef<HTMLDivElement>(null);
  const onCopy = useCallback(
    (text: string) => actions?.copied({ source, sourceId }, text),
    [actions, source, sourceId],
  );

  useEffect(() => {
    // A selection may begin outside the element, and then its copy event does not pass through it.
    function copySelection(): void {
      const selection = getSelection();
      if (!element.current || !selection?.containsNode(element.current, true)) return;
      const text = selection.toString();
      if (text !== "") onCopy(text);
    }
    document.addEventListener("copy", copySelection);
    return () => document.removeEventListener("copy", copySelection);
  }, [onCopy]);

  return <div ref={element}>{children(onCopy)}</div>;
}
