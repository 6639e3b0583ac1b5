import { useEffectEvent, useLayoutEffect } from "react";
import { belongsToInputMethod } from "./input-method";

/** One for each open dialog, with the topmost last. */
const listeners: unknown[] = [];

/**
 * Gives Escape to the topmost dialog from the moment it appears. Radix hands the key over a few renders
 * later, so on a busy machine it would close the dialog underneath instead.
 */
export function useEscapeOnTop(onEscape: (() => void) | undefined): void {
  const escaped = useEffectEvent(() => onEscape?.());
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Escape" || belongsToInputMethod(event) || listeners.at(-1) !== onKeyDown) return;
      event.preventDefault();
      escaped();
    }
    listeners.push(onKeyDown);
    document.addEventListener("keydown", onKeyDown, { capture: true });
    return () => {
      listeners.splice(listeners.indexOf(onKeyDown), 1);
      document.removeEventListener("keydown", onKeyDown, { capture: true });
    };
  }, []);
}
