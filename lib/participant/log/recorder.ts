import { checksum } from "@/lib/base/shared/checksum";
import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import type { SentEvent, Stamp } from "@/lib/participant/protocol/event-batch";
import type { Outbox } from "./outbox";
import type { ServerClock } from "./server-clock";

/** A pack is rewritten to storage at each keystroke, so it stays small. */
const PACK_CHARACTERS = 2000;

type Edits = Extract<SentEvent, { type: "edits" }>;

/** Numbers and stamps one stream's events, and packs its keystrokes many to an event. */
export class Recorder {
  /** How many events the stream has made. */
  count = 0;
  private pack: { event: Edits; lastTime: number; characters: number } | null = null;

  constructor(
    readonly stream: number,
    private readonly outbox: Outbox,
    private readonly clock: ServerClock,
  ) {}

  get hasOpenPack(): boolean {
    return this.pack !== null;
  }

  record(body: ClientEvent, attempt: string | null): TimedEvent {
    this.seal();
    const event = this.stamp(body, attempt, this.clock.now());
    this.outbox.add({ stream: this.stream, event });
    return { ...body, time: event.time, attempt };
  }

  /** Logs one keystroke, given the code after it. Returns it as an event of its own. */
  edit({
    attempt,
    origin,
    changes,
    code,
    path,
    change,
  }: {
    attempt: string;
    origin: Origin;
    changes: Change[];
    code: string;
    /** The file, in a project. */
    path?: string;
    /** The agent's change that this applies or undoes. */
    change?: string;
  }): TimedEvent {
    const time = this.clock.now();
    const body = {
      type: "edits",
      origin,
      checksum: checksum(code),
      ...(path && { path }),
      ...(change && { change }),
    } as const;
    const open = this.pack;
    const continues =
      open?.event.origin === origin &&
      open.event.attempt === attempt &&
      open.event.path === path &&
      open.event.change === change;
    if (open && (!continues || time < open.lastTime)) this.seal();
    this.pack ??= { event: this.stamp({ ...body, steps: [] }, attempt, time), lastTime: time, characters: 0 };

    const { pack } = this;
    pack.event = { ...pack.event, ...body, steps: [...pack.event.steps, [time - pack.lastTime, ...changes]] };
    pack.lastTime = time;
    pack.characters += JSON.stringify(changes).length;
    if (pack.characters > PACK_CHARACTERS) this.seal();
    else this.outbox.add({ stream: this.stream, event: pack.event, open: true });
    return { ...body, steps: [[0, ...changes]], time, attempt };
  }

  /** Ends the open pack, so that it can be sent. */
  seal(): void {
    if (this.pack) this.outbox.add({ stream: this.stream, event: this.pack.event });
    this.pack = null;
  }

  private stamp<Body extends ClientEvent>(body: Body, attempt: string | null, time: number): Body & Stamp {
    return {
      ...body,
      seq: this.count++,
      time,
      clientTime: this.clock.device.wall(),
      attempt: attempt ?? undefined,
    };
  }
}
