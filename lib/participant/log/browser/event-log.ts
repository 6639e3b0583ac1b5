import { createStore } from "zustand/vanilla";
import { isAppError } from "@/lib/base/shared/errors";
import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { Receipt } from "@/lib/participant/protocol/event-batch";
import type { ParticipantApi } from "@/lib/participant/protocol/participant-api";
import { Outbox, type SendBatch } from "../outbox";
import { Recorder } from "../recorder";
import { ServerClock } from "../server-clock";
import type { BrowserOutboxStore } from "./outbox-store";

/** How often a page delivers, or asks for news if it has nothing to deliver. */
export const DELIVERY_MS = 3000;
const REQUEST_TIMEOUT_MS = 20_000;

/** Unsaved work is on this device unless its storage failed. Signed out: the server no longer knows the page. */
export type SaveState = "saved" | "saving" | "offline" | "offline_in_memory" | "signed_out";

function postEvents(api: ParticipantApi, keepalive = false): SendBatch {
  return (body) =>
    api.json<Receipt>("/api/events", { body, keepalive, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
}

/** Delivers what earlier pages of this browser left, so that the server has all their work before a new one starts. */
export async function deliverLeftOvers(api: ParticipantApi, store: BrowserOutboxStore): Promise<void> {
  const found = await store.read();
  const open = found.filter((entry) => entry.open);
  // A page that is still alive seals its pack within one round. A pack that stays open is from one that is gone.
  if (open.length > 0) await new Promise((resolve) => setTimeout(resolve, DELIVERY_MS + 500));
  const settled = (open.length > 0 ? await store.read() : found).filter(
    (entry) =>
      !entry.open ||
      open.some(({ stream, event }) => stream === entry.stream && event.seq === entry.event.seq),
  );
  await new Outbox(store, postEvents(api), settled).deliver();
}

interface EventLogOptions {
  api: ParticipantApi;
  store: BrowserOutboxStore;
  stream: number;
  onReceipt(receipt: Receipt): void;
}

/** This page's stream: records events, tells listeners, and keeps delivering. */
export class EventLog {
  readonly clock = new ServerClock({ monotonic: () => performance.now(), wall: () => Date.now() });
  readonly saveState = createStore<SaveState>(() => "saved");
  /** The attempt that events belong to unless they name another. */
  attempt: string | null = null;
  private readonly outbox: Outbox;
  private readonly recorder: Recorder;
  private readonly listeners = new Set<(event: TimedEvent) => void>();
  private readonly untold: TimedEvent[] = [];
  private failure: unknown = null;
  private faultLogged = false;

  constructor(private readonly options: EventLogOptions) {
    this.outbox = new Outbox(options.store, (batch) => this.send(batch));
    this.recorder = new Recorder(options.stream, this.outbox, this.clock);
  }

  get count(): number {
    return this.recorder.count;
  }

  record(event: ClientEvent, attempt = this.attempt): void {
    this.tell(this.recorder.record(event, attempt));
  }

  edit(keystroke: Parameters<Recorder["edit"]>[0]): void {
    this.tell(this.recorder.edit(keystroke));
  }

  subscribe(listener: (event: TimedEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  anchor(serverTime: number, roundTripMs: number): void {
    const shiftMs = this.clock.anchor(serverTime, roundTripMs);
    if (shiftMs !== 0) this.record({ type: "clock_anchored", shiftMs, roundTripMs: Math.round(roundTripMs) });
  }

  /** Resolves once the server has all that was recorded so far. */
  async flush(): Promise<void> {
    const { store, stream } = this.options;
    if (store.fault !== null && !this.faultLogged) {
      this.faultLogged = true;
      this.record({ type: "storage_unavailable", cause: store.fault });
    }
    this.recorder.seal();
    try {
      await (this.outbox.size > 0 ? this.outbox.deliver() : this.send({ stream, events: [] }));
      this.failure = null;
    } catch (error) {
      this.failure = error;
      throw error;
    } finally {
      this.showSaveState();
    }
  }

  /** Delivers every few seconds while `wantsNews` says so, and in any case while something waits. */
  keepDelivering(wantsNews: () => boolean): void {
    let busy = false;
    const round = (): void => {
      this.recorder.seal();
      if (busy || !(this.outbox.size > 0 || wantsNews())) return;
      busy = true;
      const free = (): void => {
        busy = false;
      };
      this.flush().then(free, free);
    };
    const lastChance = (): void => {
      this.recorder.seal();
      this.outbox.sendOldest(postEvents(this.options.api, true)).catch(() => {});
    };
    setInterval(round, DELIVERY_MS);
    window.addEventListener("online", round);
    window.addEventListener("pagehide", lastChance);
    window.addEventListener("beforeunload", (event) => {
      this.recorder.seal();
      if (this.saveState.getState() === "offline_in_memory") event.preventDefault();
    });
  }

  private async send(batch: Parameters<SendBatch>[0]): Promise<Receipt> {
    // The wall clock, because a round trip that spans a sleep has to count as long.
    const sentAt = Date.now();
    const receipt = await postEvents(this.options.api)(batch);
    this.anchor(receipt.serverTime, Math.abs(Date.now() - sentAt));
    this.options.onReceipt(receipt);
    return receipt;
  }

  /** An event that a listener records waits its turn, so that every listener hears the log's order. */
  private tell(event: TimedEvent): void {
    this.showSaveState();
    if (this.untold.push(event) > 1) return;
    for (const next of this.untold) {
      for (const listener of [...this.listeners]) {
        try {
          listener(next);
        } catch (error) {
          reportError(error);
        }
      }
    }
    this.untold.length = 0;
  }

  private showSaveState(): void {
    const waiting = this.outbox.size > 0 || this.recorder.hasOpenPack;
    const offline = waiting && this.options.store.fault !== null ? "offline_in_memory" : "offline";
    const failed = isAppError(this.failure, "unauthenticated") ? "signed_out" : offline;
    this.saveState.setState(this.failure ? failed : waiting ? "saving" : "saved");
  }
}
