import { useEffect, useState } from "react";
import type { Session } from "@/lib/participant/workspace/browser/session";

const SHOWN_MS = 3000;

/** Ctrl+S saves at once, instead of opening the browser's dialog. Returns true for a moment after it has worked. */
export function useSaveShortcut(session: Session): boolean {
  const [saved, setSaved] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function confirm(): void {
      setSaved(true);
      clearTimeout(timer);
      timer = setTimeout(setSaved, SHOWN_MS, false);
    }
    function onKeyDown(event: KeyboardEvent): void {
      // On a layout with no Latin letters, shortcuts go by the key's position.
      const isS = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
      if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
      event.preventDefault();
      // The save status reports a failure.
      if (!event.repeat) session.log.flush().then(confirm, () => setSaved(false));
    }
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => {
      removeEventListener("keydown", onKeyDown, { capture: true });
      clearTimeout(timer);
    };
  }, [session]);
  return saved;
}
