import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { due, eventsFor, initialPolicy, nextDue, observe } from "@/lib/participant/assistant/policy";
import type { Flight } from "@/lib/participant/assistant/policy/state";
import type { Conduct, Work } from "./trace";

export interface ReplayOptions {
  /** How long the absent model takes to answer. */
  latencyMs: number;
  /** What happens when a batch is due to appear. Without it, or given null, the batch is a shadow. */
  show?: (flight: Flight, time: number) => ClientEvent[] | null;
}

/** Runs a policy over recorded work with punctual timers, and returns the events that it adds. */
export function replay(settings: SuggestionSettings, work: Work, options: ReplayOptions): TimedEvent[] {
  const added: TimedEvent[] = [];
  let state = initialPolicy(settings, work.person);
  let batches = 0;
  let arrival = Number.POSITIVE_INFINITY;

  function record(events: ClientEvent[], time: number): void {
    for (const body of events) {
      const event = { ...body, time, attempt: state.attempt };
      added.push(event);
      state = observe(state, event);
    }
  }

  function act(time: number): void {
    const step = due(state, time);
    const { flight } = state;
    if (flight && step?.kind === "show") {
      const shadow: ClientEvent = {
        type: "batch_withheld",
        batch: flight.batch,
        reason: "shadow",
        suggestions: [],
      };
      record(options.show?.(flight, time) ?? [shadow], time);
    } else if (step) {
      if (step.kind === "request") {
        arrival = time + options.latencyMs;
        batches++;
      }
      record(eventsFor(step, `b${batches}`), time);
    } else if (flight) {
      record([{ type: "batch_arrived", batch: flight.batch }], time);
    }
  }

  function runUntil(limit: number): void {
    for (;;) {
      const awaited = state.flight && !state.flight.arrived ? arrival : Number.POSITIVE_INFINITY;
      const time = Math.max(state.time, Math.min(awaited, nextDue(state) ?? awaited));
      if (time >= limit) return;
      act(time);
    }
  }

  // When a person and a timer act in the same millisecond, the person goes first.
  for (const event of work.events) {
    runUntil(event.time);
    state = observe(state, event);
  }
  runUntil(work.end + 1);
  return added;
}

/** Counts what a policy did, from its events. Batches that the participant asked for are left out. */
export function conductOf(events: readonly TimedEvent[]): Conduct {
  const conduct: Conduct = { interruptions: [], requests: 0, overtaken: 0 };
  const unasked = new Map<string, Flight["action"]>();
  for (const event of events) {
    if (event.type === "batch_requested" && event.trigger !== "request") {
      unasked.set(event.batch, event.action);
      conduct.requests++;
    } else if (event.type === "batch_discarded") {
      if (event.reason === "stale" && unasked.has(event.batch)) conduct.overtaken++;
    } else if (
      event.type === "batch_shown" ||
      (event.type === "batch_withheld" && event.reason === "shadow")
    ) {
      // A timer's cards are observations: they neither ask nor change anything.
      const action = unasked.get(event.batch) ?? "notify";
      if (unasked.has(event.batch))
        conduct.interruptions.push({ time: event.time, action, batch: event.batch });
    }
  }
  return conduct;
}
