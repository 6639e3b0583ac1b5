import { createStore, type StoreApi } from "zustand/vanilla";
import { createRunner, type Runner } from "@/lib/base/python/browser/runner";
import { packagesFor } from "@/lib/base/python/packages";
import type { TimedEvent } from "@/lib/definitions/events/event";
import { unpackEdits } from "@/lib/definitions/files/edits";
import type { Code } from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import { deliverLeftOvers, EventLog } from "@/lib/participant/log/browser/event-log";
import { BrowserOutboxStore } from "@/lib/participant/log/browser/outbox-store";
import type { Receipt } from "@/lib/participant/protocol/event-batch";
import { type ParticipantApi, participantApi } from "@/lib/participant/protocol/participant-api";
import type {
  AdvanceRequest,
  CloseAttemptRequest,
  SubmissionRequest,
} from "@/lib/participant/protocol/requests";
import type { OpenedStream, SessionView } from "@/lib/participant/protocol/session-view";
import { adoptWording } from "./adopt-wording";
import { forgetDrafts } from "./draft-storage";

const ACTION_TIMEOUT_MS = 30_000;

/** The page makes the runner before the session, so that Python loads while the consent form is read. */
export interface Python {
  runner: Runner;
  workerUrl: string;
}

interface SessionState {
  view: SessionView;
  takenOver: boolean;
}

/** One page's part in a participant's study. It lasts as long as the page. */
export class Session {
  readonly state: StoreApi<SessionState>;
  readonly log: EventLog;
  readonly runner: Runner;
  /** Where the assistant tries its drafts, so that the participant's Run never waits for one. */
  readonly draftRunner: Runner;
  /** Where the editor checks syntax, if the study has it do so. */
  readonly syntaxRunner: Runner;
  /** The latest code of each attempt that a page has opened. */
  readonly codes = new Map<string, Code>();
  /** The latest stretch's events, a keystroke to an event. */
  history: TimedEvent[];
  private historyStretch: string | null;
  private ids = 0;
  private numpyWanted = false;

  static async open(participant: string, python: Python): Promise<Session> {
    const api = participantApi((url, init) => fetch(url, init), participant);
    const store = new BrowserOutboxStore(participant);
    await deliverLeftOvers(api, store);
    const sentAt = performance.now();
    const opened = await api.json<OpenedStream>("/api/session/streams", {
      body: {},
      signal: AbortSignal.timeout(ACTION_TIMEOUT_MS),
    });
    return new Session(api, opened, python, store, performance.now() - sentAt);
  }

  private constructor(
    readonly api: ParticipantApi,
    private readonly opened: OpenedStream,
    { runner, workerUrl }: Python,
    store: BrowserOutboxStore,
    roundTripMs: number,
  ) {
    const { stream, view, history, historyStretch } = opened;
    adoptWording(opened.wording);
    this.state = createStore<SessionState>(() => ({ view, takenOver: false }));
    this.runner = runner;
    this.draftRunner = createRunner({ workerUrl, spare: false });
    this.syntaxRunner = createRunner({ workerUrl, spare: false });
    this.history = [...unpackEdits(history)];
    this.historyStretch = historyStretch;
    for (const attempt of new Set(history.map((event) => event.attempt))) {
      const { code } = rebuildCode(history.filter((event) => event.attempt === attempt));
      if (attempt !== null && code !== null) this.codes.set(attempt, code);
    }

    this.log = new EventLog({ api, store, stream, onReceipt: (receipt) => this.hear(receipt) });
    this.log.clock.anchor(view.serverTime, roundTripMs);
    this.log.subscribe((event) => event.attempt !== null && this.history.push(event));
    if (this.isUnderWay()) {
      this.log.record({
        type: "stream_opened",
        userAgent: navigator.userAgent,
        width: innerWidth,
        height: innerHeight,
      });
    }
    this.show(view);
    this.log.keepDelivering(() => this.isUnderWay());
    for (const name of ["focus", "blur", "visibilitychange"])
      window.addEventListener(name, () => this.logFocus());
  }

  get resumeLink(): string {
    return `${location.origin}/s/${this.opened.view.studyId}#resume=${this.opened.resumeToken}`;
  }

  /** One after the other, so that Run is ready as early as it can be. */
  async loadPython({ drafts }: { drafts: boolean }): Promise<void> {
    const { packages } = this.state.getState().view;
    await this.runner.ready(packages);
    if (drafts) await this.draftRunner.ready(packages);
  }

  /** Keeps an attempt's latest code. Once the edited text mentions numpy, that starts to load, so that Run need not wait. */
  keepCode(attempt: string, code: Code, edited: string): void {
    this.codes.set(attempt, code);
    const packages = packagesFor([edited]);
    if (this.numpyWanted || packages.length === 0) return;
    this.numpyWanted = true;
    this.runner.ready(packages).catch(() => {});
  }

  newId(): string {
    return `${this.opened.stream}.${++this.ids}`;
  }

  logFocus(): void {
    const { view } = this.state.getState();
    if (!this.isUnderWay() || view.stage.kind === "finish" || view.stage.kind === "wait") return;
    this.log.record({ type: "focus_changed", visible: !document.hidden, focused: document.hasFocus() });
  }

  async advance(stage: string, answers: AdvanceRequest["answers"] = {}): Promise<void> {
    await this.act("advance", { stage, answers, eventCount: this.log.count });
  }

  async handIn(request: Omit<CloseAttemptRequest, "stream">): Promise<void> {
    await this.act("attempt", request);
  }

  async submit(request: Omit<SubmissionRequest, "stream">): Promise<void> {
    await this.act("submissions", request);
  }

  async withdraw(): Promise<void> {
    await this.act("withdraw", {});
  }

  /** The log goes first, so that the server never moves on without the work that led here. */
  private async act(route: string, request: object): Promise<void> {
    await this.log.flush();
    const body = { ...request, stream: this.opened.stream };
    const signal = AbortSignal.timeout(ACTION_TIMEOUT_MS);
    this.show(await this.api.json<SessionView>(`/api/session/${route}`, { body, signal }));
  }

  private isUnderWay(): boolean {
    const { view, takenOver } = this.state.getState();
    return !takenOver && view.stage.kind !== "ended";
  }

  private hear({ activeStream, revision }: Receipt): void {
    if (activeStream > this.opened.stream) this.state.setState({ takenOver: true });
    else if (revision > this.state.getState().view.revision) {
      // If this fails, the next receipt asks again.
      this.api.json<SessionView>("/api/session").then(
        (view) => this.show(view),
        () => {},
      );
    }
  }

  private show(view: SessionView): void {
    if (view.revision < this.state.getState().view.revision) return;
    const { stage } = view;
    this.log.attempt = stage.kind === "period" ? stage.attempt.id : null;
    forgetDrafts(view.participant, this.log.attempt);
    if (stage.kind === "period" && stage.stretch !== this.historyStretch) {
      this.history = [];
      this.historyStretch = stage.stretch;
    }
    this.state.setState({ view });
  }
}
