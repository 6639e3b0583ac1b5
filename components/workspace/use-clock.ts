import { useCallback, useSyncExternalStore } from "react";
import type { Session } from "@/lib/participant/workspace/browser/session";

const TICK_MS = 200;

/** Renders again only when what `read` makes of the server's time has changed. */
export function useClock<Value>(session: Session, read: (now: number) => Value): Value {
  const subscribe = useCallback((onTick: () => void) => {
    const timer = setInterval(onTick, TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return useSyncExternalStore(subscribe, () => read(session.log.clock.now()));
}
