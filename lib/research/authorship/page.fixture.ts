import type { RunResult } from "@/lib/base/python/run-result";
import type { ClientEvent, LoggedEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import { applyChanges } from "@/lib/definitions/files/edits";
import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { Outbox } from "@/lib/participant/log/outbox";
import { Recorder } from "@/lib/participant/log/recorder";
import { ServerClock } from "@/lib/participant/log/server-clock";
import type { SentEvent } from "@/lib/participant/protocol/event-batch";

export const OPENED_AT = Date.UTC(2030, 0, 7, 9);
const KEYSTROKE_MS = 100;

export function card(id: string, more: Partial<Suggestion> = {}): Suggestion {
  return {
    id,
    type: "Idea",
    title: `Title of ${id}`,
    explanation: "Why.",
    code: `${id} = 1`,
    evidence: [],
    ...more,
  };
}

/** One page load, logging through the real recorder. Time passes only with keystrokes and `wait`. */
export class ScriptedPage {
  code = "";
  attempt: string | null = null;
  private readonly made = new Map<number, SentEvent>();
  private readonly recorder: Recorder;

  constructor(
    public time = OPENED_AT,
    readonly stream = 1,
  ) {
    const outbox: Pick<Outbox, "add"> = { add: ({ event }) => void this.made.set(event.seq, event) };
    const clock = new ServerClock({ monotonic: () => this.time, wall: () => this.time });
    this.recorder = new Recorder(stream, outbox as Outbox, clock);
  }

  get events() {
    return [...this.made.values()].map((event) => ({
      attempt: null,
      ...event,
      stream: this.stream,
    })) as LoggedEvent[];
  }

  /** What has not been sent yet, as the body of POST /api/events. */
  takeBatch() {
    this.recorder.seal();
    const events = [...this.made.values()];
    this.made.clear();
    return { stream: this.stream, events, waiting: 0 };
  }

  open(code: string, attempt = "a") {
    Object.assign(this, { code, attempt });
    return this.log({ type: "snapshot", code });
  }

  log(...bodies: ClientEvent[]) {
    for (const body of bodies) this.recorder.record(body, this.attempt);
    return this;
  }

  wait(ms: number) {
    this.recorder.seal();
    this.time += ms;
    return this;
  }

  edit(origin: Origin, ...changes: Change[]) {
    this.time += KEYSTROKE_MS;
    this.code = applyChanges(this.code, changes);
    this.recorder.edit({ attempt: this.attempt ?? "", origin, changes, code: this.code });
    return this;
  }

  append(origin: Origin, text: string) {
    return this.edit(origin, [this.code.length, 0, text]);
  }

  type(text: string, offset = this.code.length) {
    let at = offset;
    for (const character of text) {
      this.edit("typed", [at, 0, character]);
      at += character.length;
    }
    return this;
  }

  copy(sourceId: string, text: string, source: "suggestion" | "message" = "suggestion") {
    return this.log({ type: "code_copied", source, sourceId, text });
  }

  /** A batch that takes a second to come. */
  show(batch: string, ...suggestions: Suggestion[]) {
    this.log({ type: "batch_requested", batch, trigger: "idle" }).wait(1000);
    return this.log({ type: "batch_shown", batch, suggestions });
  }

  chat(id: string, text: string, reply: string) {
    this.log({ type: "chat_sent", message: id, text, reply: `${id}-reply` }).wait(1000);
    return this.log({ type: "chat_replied", message: `${id}-reply`, text: reply, outcome: "ok" });
  }

  run(run: string, text: string, error: RunResult["error"] = null) {
    this.log({ type: "run_started", run, cause: "run" }).wait(200);
    const output = [{ channel: "stdout" as const, text }];
    const outcome = error ? "error" : "ok";
    return this.log({ type: "run_finished", run, outcome, output, error, truncated: false, durationMs: 200 });
  }
}
