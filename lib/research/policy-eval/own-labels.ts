import type { TimedEvent } from "@/lib/definitions/events/event";
import { TOLERANCE_MS } from "./score";
import type { Label, Reference } from "./trace";

/** "Just now" starts a little before the moment, or before a question that came at an interval. */
const LEAD_MS = 10_000;

/**
 * A participant's answers in the moment, as labels. Nobody was asked about the time between two questions, so only
 * the span of each answer counts as reviewed. `clock` turns the events' times into the trace's.
 */
export function ownLabels(
  events: readonly TimedEvent[],
  clock: (time: number) => number,
): Pick<Reference, "labels" | "reviewed"> {
  const momentTimes = new Map<string, number>();
  const about = new Map<string, number>();
  const labels: Label[] = [];
  for (const event of events) {
    if (event.type === "moment") momentTimes.set(`${event.attempt} ${event.number}`, event.time);
    if (event.type === "moment_question_shown")
      about.set(event.question, momentTimes.get(`${event.attempt} ${event.moment}`) ?? event.time);
    if (event.type !== "moment_question_answered" || event.answer === "dismissed") continue;
    const time = about.get(event.question);
    if (time === undefined) continue;
    about.delete(event.question);
    labels.push({
      time: Math.max(0, clock(time) - LEAD_MS),
      action: event.answer === "yes" ? "help" : "silence",
    });
  }
  labels.sort((a, b) => a.time - b.time);
  const reviewed: Reference["reviewed"] = [];
  for (const { time } of labels) {
    const last = reviewed.at(-1);
    if (last && time <= last[1]) last[1] = time + TOLERANCE_MS;
    else reviewed.push([time, time + TOLERANCE_MS]);
  }
  return { labels, reviewed };
}
