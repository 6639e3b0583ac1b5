import type { AttemptLog } from "../workspace";
import type { Session } from "./session";

export function openAttemptLog(session: Session, attempt: string): AttemptLog {
  const { log } = session;
  return {
    attempt,
    participant: session.state.getState().view.participant,
    now: () => log.clock.now(),
    after(ms, work) {
      let wanted = true;
      const run = (): unknown => wanted && work();
      const timer = ms > 0 ? setTimeout(run, ms) : void queueMicrotask(run);
      return () => {
        wanted = false;
        clearTimeout(timer);
      };
    },
    newId: () => session.newId(),
    record: (event) => log.record(event, attempt),
    history: () => session.history,
    subscribe: (listener) => log.subscribe(listener),
  };
}
