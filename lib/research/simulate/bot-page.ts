import { nanoid } from "nanoid";
import { type ApiClient, createApiClient, type Fetch } from "@/lib/base/shared/api-client";
import { Outbox } from "@/lib/participant/log/outbox";
import { Recorder } from "@/lib/participant/log/recorder";
import { ServerClock } from "@/lib/participant/log/server-clock";
import { PARTICIPANT_HEADER, type ParticipantApi } from "@/lib/participant/protocol/participant-api";
import type { EnrolRequest } from "@/lib/participant/protocol/requests";
import type { OpenedStream, SessionView } from "@/lib/participant/protocol/session-view";

export interface Server {
  transport: Fetch;
  /** Carries the console's token, which only enrolling a bot and moving its clock need. */
  researcher: ApiClient;
}

/** What stands in for a bot's browser: its cookie, stream and outbox, and a clock that jumps. */
export class BotPage {
  /** The bot's own time. The server's clock for it follows at each `catchUp`. */
  time: number;
  recorder: Recorder;
  private serverTime: number;
  private earlierEvents = 0;
  private ids = 0;
  private readonly outbox: Outbox;
  private readonly clock = new ServerClock({ monotonic: () => this.time, wall: () => this.time });

  private constructor(
    private readonly researcher: ApiClient,
    readonly api: ParticipantApi,
    public view: SessionView,
  ) {
    this.time = this.serverTime = view.serverTime;
    this.outbox = new Outbox({ put() {}, remove() {} }, (body) => api.json("/api/events", { body }));
    this.recorder = new Recorder(0, this.outbox, this.clock);
  }

  static async enrol(
    { transport, researcher }: Server,
    enrolment: Pick<EnrolRequest, "study" | "bot" | "optIns">,
  ): Promise<BotPage> {
    const response = await researcher.send("/api/enrol", { body: { ...enrolment, key: nanoid(32) } });
    const view: SessionView = await response.json();
    const cookie = response.headers.get("set-cookie")?.split(";")[0] ?? "";
    const api = createApiClient(transport, { [PARTICIPANT_HEADER]: view.participant, cookie });
    const page = new BotPage(researcher, api, view);
    await page.load();
    return page;
  }

  get events(): number {
    return this.earlierEvents + this.recorder.count;
  }

  newId(): string {
    return `${this.recorder.stream}.${++this.ids}`;
  }

  /** Opens a stream, as a page load does. */
  async load(): Promise<void> {
    await this.flush();
    const { stream } = await this.api.json<OpenedStream>("/api/session/streams", { method: "POST" });
    this.earlierEvents = this.events;
    this.recorder = new Recorder(stream, this.outbox, this.clock);
    this.recorder.record(
      { type: "stream_opened", userAgent: "Interject bot", width: 1440, height: 900 },
      null,
    );
  }

  async catchUp(): Promise<void> {
    const advanceMs = Math.ceil(this.time - this.serverTime);
    if (advanceMs <= 0) return;
    const path = `/api/admin/participants/${this.view.participant}/clock`;
    this.serverTime = (
      await this.researcher.json<{ serverTime: number }>(path, { body: { advanceMs } })
    ).serverTime;
  }

  async flush(): Promise<void> {
    await this.catchUp();
    this.recorder.seal();
    await this.outbox.deliver();
  }

  /** Delivers the log, then calls a route that answers with the session. With no body, it only reads. */
  async act(path: string, body?: object): Promise<void> {
    await this.flush();
    this.view = await this.api.json(path, { body: body && { ...body, stream: this.recorder.stream } });
    this.serverTime = this.view.serverTime;
    this.time = Math.max(this.time, this.serverTime);
  }

  /** Has the server free the place now, as it would after the study's time without activity. */
  async leave(): Promise<void> {
    await this.flush();
    await this.researcher.send(`/api/admin/participants/${this.view.participant}/leave`, { method: "POST" });
    await this.act("/api/session");
  }
}
