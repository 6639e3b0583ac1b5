import { isAppError } from "@/lib/base/shared/errors";
import { LIMITS } from "@/lib/base/shared/limits";
import type { Receipt, SentEvent } from "@/lib/participant/protocol/event-batch";

/** Keeps a request well under what proxies allow by default. */
const REQUEST_CHARACTERS = 200_000;
/** Of an event that is too large to send. */
const KEPT_CHARACTERS = 10_000;

export interface OutboxEntry {
  stream: number;
  event: SentEvent;
  /** Its page may still add keystrokes to it. */
  open?: boolean;
}

/** Where entries outlive the page. Writes must take effect in order, and never throw. */
export interface OutboxStore {
  put(entry: OutboxEntry): void;
  remove(entries: OutboxEntry[]): void;
}

export type SendBatch = (batch: {
  stream: number;
  events: SentEvent[];
  waiting?: number;
}) => Promise<Receipt>;

/** Holds events until the server confirms that it has committed them. */
export class Outbox {
  private waiting: OutboxEntry[] = [];
  private requestCharacters = REQUEST_CHARACTERS;
  private delivery: Promise<unknown> = Promise.resolve();

  /** `leftOver` is what earlier pages did not deliver, by key. */
  constructor(
    private readonly store: OutboxStore,
    private readonly send: SendBatch,
    leftOver: OutboxEntry[] = [],
  ) {
    this.waiting = [...leftOver];
  }

  get size(): number {
    return this.waiting.length;
  }

  add(entry: OutboxEntry): void {
    this.store.put(entry);
    if (!entry.open) this.waiting.push(entry);
  }

  /** Sends all that waits now, oldest first, after any delivery under way. Rejects if some could not be sent. */
  deliver(): Promise<void> {
    const last = this.waiting.at(-1);
    const delivery = this.delivery.then(async () => {
      while (last && this.waiting.includes(last)) await this.sendOldest(this.send);
    });
    this.delivery = delivery.catch(() => {});
    return delivery;
  }

  /** One request, out of turn. Harmless beside a delivery, since the server stores an event once. */
  async sendOldest(send: SendBatch): Promise<void> {
    const batch = this.oldest();
    const [first] = batch;
    if (!first) return;
    const { stream } = first;
    const waiting = this.waiting.length - batch.length || undefined;
    try {
      await send({ stream, events: batch.map(({ event }) => event), waiting });
    } catch (error) {
      if (!isAppError(error, "too_large")) throw error;
      // A proxy's limit may be lower than ours. What can never pass must not hold up the rest.
      if (batch.length > 1) {
        this.requestCharacters = batch.reduce((sum, entry) => sum + charactersOf(entry), 0) / 2;
        return;
      }
      await send({ stream, events: [shortened(first.event)], waiting });
    }
    const sent = new Set(batch);
    this.waiting = this.waiting.filter((entry) => !sent.has(entry));
    this.store.remove(batch);
  }

  /** As many entries of one stream as fit a request, and at least one. */
  private oldest(): OutboxEntry[] {
    const batch: OutboxEntry[] = [];
    let characters = 0;
    for (const entry of this.waiting.slice(0, LIMITS.eventsPerRequest)) {
      characters += charactersOf(entry);
      if (batch[0] && (characters > this.requestCharacters || entry.stream !== batch[0].stream)) break;
      batch.push(entry);
    }
    return batch;
  }
}

function charactersOf({ event }: OutboxEntry): number {
  return JSON.stringify(event).length;
}

function shortened(event: SentEvent): SentEvent {
  const { seq, time, clientTime, attempt } = event;
  const json = JSON.stringify(event);
  const rest = { was: event.type, characters: json.length, start: json.slice(0, KEPT_CHARACTERS) };
  return { type: "oversized", seq, time, clientTime, attempt, ...rest };
}
