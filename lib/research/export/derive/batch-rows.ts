import type { Row } from "../tables";
import { type AttemptContext, iso, secondsBetween } from "./context";

type Batch = { row: Row<"batches">; requestedAt: number; endedAt: number };

/** Null where there was no prefetch, or the log gives a moment that no clock can show. */
function dueIn(showAt: number | undefined, time: number): number | null {
  const ms = Math.max(0, Math.round((showAt ?? Number.NaN) - time));
  return Number.isSafeInteger(ms) ? ms : null;
}

export function batchRows({ owner, openedAt, timeline, interactions }: AttemptContext): Row<"batches">[] {
  const batches = new Map<string, Batch>();
  const awaiting = { next_keystroke_ms: [] as Batch[], next_interaction_ms: [] as Batch[] };
  let lastKeystroke: number | null = null;
  let lastShown: number | null = null;

  function follow(column: keyof typeof awaiting, time: number): void {
    for (let batch = awaiting[column].pop(); batch; batch = awaiting[column].pop()) {
      batch.row[column] = time - batch.endedAt;
      batch.row.next_action_ms ??= time - batch.endedAt;
    }
  }

  function end(batch: Batch, time: number, outcome: Row<"batches">["outcome"], reason: string | null): void {
    // A batch may lose some cards and show the rest, and a new page may close what the old one had shown.
    if (batch.row.outcome !== "pending" && outcome !== "shown") return;
    batch.endedAt = time;
    Object.assign(batch.row, { outcome, reason, ended_at: iso(time), latency_ms: time - batch.requestedAt });
  }

  for (const event of timeline) {
    const { time } = event;
    if (event.type === "edits" || event.type === "chat_typed") {
      lastKeystroke = event.type === "edits" ? event.steps.reduce((at, step) => at + step[0], time) : time;
      follow("next_keystroke_ms", time);
    } else if (interactions.has(event)) {
      follow("next_interaction_ms", time);
    } else if (event.type === "batch_requested") {
      const row: Row<"batches"> = {
        batch_id: event.batch,
        trigger: event.trigger,
        outcome: "pending",
        reason: null,
        suggestions: 0,
        requested_at: iso(time),
        seconds: secondsBetween(openedAt, time),
        ended_at: null,
        latency_ms: null,
        prefetched: event.showAt !== undefined,
        due_ms: dueIn(event.showAt, time),
        arrival_ms: null,
        idle_ms: lastKeystroke === null ? null : time - lastKeystroke,
        interval_ms: lastShown === null ? null : time - lastShown,
        next_keystroke_ms: null,
        next_interaction_ms: null,
        next_action_ms: null,
        ...owner,
      };
      if (!batches.has(event.batch)) batches.set(event.batch, { row, requestedAt: time, endedAt: time });
    } else if ("batch" in event && event.batch !== undefined) {
      const batch = batches.get(event.batch);
      if (!batch) continue;
      if (event.type === "batch_shown" || event.type === "batch_withheld") {
        batch.row.suggestions += event.suggestions.length;
      }
      if (event.type === "batch_arrived") batch.row.arrival_ms = time - batch.requestedAt;
      if (event.type === "batch_discarded") end(batch, time, "discarded", event.reason);
      if (event.type === "batch_withheld") end(batch, time, "withheld", event.reason);
      if (event.type === "batch_failed") end(batch, time, "failed", event.cause);
      if (event.type === "batch_shown") {
        end(batch, time, "shown", null);
        lastShown = time;
        awaiting.next_keystroke_ms.push(batch);
        awaiting.next_interaction_ms.push(batch);
      }
    }
  }
  return [...batches.values()].map(({ row }) => row);
}
