import type { LoggedEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { Change, Step } from "@/lib/definitions/events/types/workspace";

export function changesOf(step: Step): Change[] {
  return step.slice(1) as Change[];
}

/** Whether the event is an edit that the participant made by typing, pasting or accepting, rather than the agent. */
export function isOwnEdit<Event extends { type: string; origin?: string }>(
  event: Event,
): event is Event & { type: "edits" } {
  return event.type === "edits" && event.origin !== "agent";
}

/** Where an offset is after these changes. */
export function shifted(offset: number, changes: readonly Change[]): number {
  return changes.reduce((place, [at, cut, text]) => (at < place ? place + text.length - cut : place), offset);
}

export function applyChanges(code: string, changes: readonly Change[]): string {
  return changes.reduce(
    (text, [offset, deleted, inserted]) => text.slice(0, offset) + inserted + text.slice(offset + deleted),
    code,
  );
}

/** Gives each keystroke an event of its own, at its own time, which is how live listeners meet them. */
export function* unpackEdits<Event extends TimedEvent>(events: Iterable<Event>): Iterable<Event> {
  for (const event of events) {
    if (event.type !== "edits") {
      yield event;
      continue;
    }
    let time = event.time;
    for (const step of event.steps) {
      time += step[0];
      yield { ...event, time, steps: [[0, ...changesOf(step)]] };
    }
  }
}

/** The order in which a page made its events. A later page load comes after an earlier one. */
export function byKey(a: LoggedEvent, b: LoggedEvent): number {
  return a.stream - b.stream || a.seq - b.seq;
}
