import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";

export function describeMoment(moment: EventOf<"moment">): string {
  const { number, trigger, unavailable, assigned, draw = 0, probability } = moment;
  const result = unavailable
    ? `not available (${unavailable})`
    : `${assigned ? "speak" : "stay silent"}, with a draw of ${draw.toFixed(3)} against ${probability}`;
  return `Moment ${number} (${trigger}): ${result}`;
}

/** What an event says of the assistant's timing, for a researcher trying a condition. Null if nothing. */
export function journalLine(event: TimedEvent): string | null {
  switch (event.type) {
    case "decision":
      return `Chose ${event.action} (${event.trigger}): benefit ${event.benefit}, cost ${event.cost}`;
    case "moment":
      return describeMoment(event);
    case "batch_requested":
      return `${event.showAt === undefined ? "Asked" : "Prefetched from"} the model (${event.trigger})`;
    case "batch_shown":
      return `Showed ${event.suggestions.length}`;
    case "batch_discarded":
      return `Discarded the batch: ${event.reason}`;
    case "batch_withheld":
      return [`Withheld: ${event.reason}`, ...event.suggestions.map(({ title }) => title)].join(" · ");
    case "batch_failed":
      return `The batch failed: ${event.cause}`;
    case "suggestions_removed":
      return `Removed ${event.suggestions.length}: ${event.reason}`;
    default:
      return null;
  }
}
