import type { z } from "zod";
import type { ClientEvent, EventOf, TimedEvent } from "@/lib/definitions/events/event";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import { suggestionsSchema } from "@/lib/definitions/study/schema/suggestions";
import { due, eventsFor, initialPolicy, observe, type PolicyState } from ".";

const TICK_MS = 100;

export function card(id: string, fields: Partial<Suggestion> = {}): Suggestion {
  return { id, type: "Bug", title: `Idea ${id}`, explanation: "", evidence: [], code: null, ...fields };
}

export function runFinished(outcome: EventOf<"run_finished">["outcome"], message = "x"): ClientEvent {
  const error = outcome === "error" ? { type: "NameError", message, line: 1 } : null;
  return { type: "run_finished", run: "r", outcome, error, output: [], truncated: false, durationMs: 1 };
}

/** A participant's page on a fake clock. It polls the policy, so it owes nothing to `nextDue`. */
export class Page {
  readonly log: TimedEvent[] = [];
  state: PolicyState;
  now = 0;
  attempt = "first";
  private arrival = 0;

  constructor(
    settings: z.input<typeof suggestionsSchema> = {},
    private readonly latencyMs = 1000,
    seed = "p1",
  ) {
    this.state = initialPolicy(suggestionsSchema.parse(settings), seed);
    this.record({ type: "snapshot", code: "" });
  }

  record(...bodies: ClientEvent[]): this {
    for (const body of bodies) {
      const event = { ...body, time: this.now, attempt: this.attempt };
      this.log.push(event);
      this.state = observe(this.state, event);
    }
    return this;
  }

  /** Replaces the last `deleted` characters with the text, in one keystroke. */
  type(text: string, deleted = 0): this {
    const { length } = this.state.activity.code;
    const count = Math.min(deleted, length);
    return this.record({
      type: "edits",
      origin: "typed",
      steps: [[0, [length - count, count, text]]],
      checksum: 0,
    });
  }

  wait(seconds: number): this {
    for (const end = this.now + Math.round(seconds * 1000); this.now < end; this.now += TICK_MS)
      this.settle();
    return this;
  }

  settle(): this {
    for (;;) {
      const step = due(this.state, this.now);
      const { flight, settings } = this.state;
      if (step?.kind === "show") {
        const batch = { batch: step.batch, suggestions: [card(step.batch)] };
        this.record(
          settings.shadow
            ? { type: "batch_withheld", reason: "shadow", ...batch }
            : { type: "batch_shown", ...batch },
        );
      } else if (step) {
        if (step.kind === "request") this.arrival = this.now + this.latencyMs;
        this.record(...eventsFor(step, `b${this.all("batch_requested").length + 1}`));
      } else if (flight && !flight.arrived && this.arrival <= this.now) {
        this.record({ type: "batch_arrived", batch: flight.batch });
      } else return this;
    }
  }

  all<Type extends TimedEvent["type"]>(type: Type): EventOf<Type>[] {
    return this.log.filter((event): event is EventOf<Type> => event.type === type);
  }

  /** As "idle 5": the trigger and the second. */
  requests(): string[] {
    return this.all("batch_requested").map(({ trigger, time }) => `${trigger} ${time / 1000}`);
  }

  shownAt(): number[] {
    return this.all("batch_shown").map(({ time }) => time / 1000);
  }

  discards(): string[] {
    return this.all("batch_discarded").map(({ reason }) => reason);
  }

  lastCard(): string {
    return this.all("batch_shown").at(-1)?.batch ?? "";
  }
}
