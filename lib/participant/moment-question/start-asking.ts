import { createStore, type StoreApi } from "zustand/vanilla";
import type { EventOf } from "@/lib/definitions/events/event";
import type { MomentQuestionSettings } from "@/lib/definitions/study/schema/moment-question";
import type { AttemptLog } from "@/lib/participant/workspace/workspace";
import { initialSchedule, nextStep, reduceSchedule, type Schedule } from "./schedule";

export type MomentAnswer = EventOf<"moment_question_answered">["answer"];

export interface Asker {
  store: StoreApi<Schedule>;
  answer(answer: MomentAnswer): void;
  dispose(): void;
}

/** Asks the question in the moment during one attempt, in a page or for a bot. */
export function startAsking(log: AttemptLog, settings: MomentQuestionSettings): Asker {
  const store = createStore(() =>
    log.history().reduce(reduceSchedule, initialSchedule(settings, log.participant)),
  );
  let cancel = log.after(0, tick);

  function tick(): void {
    const now = log.now();
    const { at, event } = nextStep(store.getState(), now);
    if (at <= now) log.record(event(log.newId()));
    else if (at < Infinity) cancel = log.after(Math.ceil(at - now), tick);
  }

  const unsubscribe = log.subscribe((event) => {
    const before = store.getState();
    const after = reduceSchedule(before, event);
    // A timer knows nothing of a clock that jumps.
    if (after === before && event.type !== "clock_anchored") return;
    store.setState(after);
    cancel();
    cancel = log.after(0, tick);
  });

  return {
    store,
    answer(answer) {
      const { open } = store.getState();
      if (open) log.record({ type: "moment_question_answered", question: open.question, answer });
    },
    dispose() {
      cancel();
      unsubscribe();
    },
  };
}
