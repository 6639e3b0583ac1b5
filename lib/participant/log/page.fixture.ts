import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import { applyChanges } from "@/lib/definitions/files/edits";
import {
  type Code,
  type Files,
  MAIN_FILE,
  reduceFiles,
  snapshotOf,
  textOf,
} from "@/lib/definitions/files/files";
import { rebuildCode } from "@/lib/definitions/files/rebuild-code";
import type { FileAction } from "@/lib/definitions/files/typist.fixture";
import type { Receipt } from "@/lib/participant/protocol/event-batch";
import type { ParticipantApi } from "@/lib/participant/protocol/participant-api";
import type { OpenedStream, SessionView } from "@/lib/participant/protocol/session-view";
import { Outbox, type OutboxEntry, type SendBatch } from "./outbox";
import { Recorder } from "./recorder";
import { type DeviceClocks, ServerClock } from "./server-clock";

/** Stands in for IndexedDB: what it holds outlives a page. */
export class MemoryStore {
  private readonly entries = new Map<string, OutboxEntry>();

  put(entry: OutboxEntry) {
    this.entries.set(`${entry.stream}/${entry.event.seq}`, structuredClone(entry));
  }

  remove(entries: OutboxEntry[]) {
    for (const { stream, event } of entries) this.entries.delete(`${stream}/${event.seq}`);
  }

  read() {
    return [...this.entries.values()];
  }
}

const REAL_CLOCKS: DeviceClocks = { monotonic: () => performance.now(), wall: () => Date.now() };

/** A participant's page with no browser: the real recorder, outbox and clock, on the participants' API. */
export async function openPage(
  api: ParticipantApi,
  { device = REAL_CLOCKS, store = new MemoryStore() } = {},
) {
  const clock = new ServerClock(device);
  const post: SendBatch = async (body) => {
    const sentAt = device.monotonic();
    const receipt = await api.json<Receipt>("/api/events", { body });
    clock.anchor(receipt.serverTime, device.monotonic() - sentAt);
    return receipt;
  };
  await new Outbox(store, post, store.read()).deliver();

  const { stream, view, history, resumeToken } = await api.json<OpenedStream>("/api/session/streams", {
    body: {},
  });
  clock.anchor(view.serverTime, 0);
  const outbox = new Outbox(store, post);
  const recorder = new Recorder(stream, outbox, clock);

  function show(next: SessionView) {
    page.view = next;
    const attempt = next.stage.kind === "period" ? next.stage.attempt : null;
    if (attempt && attempt.id !== page.attempt) {
      page.attempt = attempt.id;
      const start =
        rebuildCode(history.filter((event) => event.attempt === attempt.id)).code ?? attempt.starter;
      page.path = typeof start === "string" ? undefined : Object.keys(start)[0];
      page.record(snapshotOf(start, page.path));
    }
    return next.stage;
  }

  const page = {
    api,
    stream,
    view,
    resumeToken,
    recorder,
    store,
    attempt: "",
    files: {} as Files,
    /** The file that is edited, in a project. */
    path: undefined as string | undefined,
    get code(): string {
      return textOf(page.files, page.path);
    },
    all: (): Code => (page.path === undefined ? page.code : page.files),
    record(event: ClientEvent) {
      page.files = reduceFiles(page.files, event);
      recorder.record(event, page.attempt);
    },
    edit(changes: Change[], origin: Origin = "typed") {
      page.files = { ...page.files, [page.path ?? MAIN_FILE]: applyChanges(page.code, changes) };
      recorder.edit({ attempt: page.attempt, path: page.path, origin, changes, code: page.code });
    },
    /** Does what a typist did. */
    follow(action: FileAction) {
      if ("type" in action) return page.record(action);
      page.path = action.path;
      page.edit(action.changes, action.origin);
    },
    write(path: string, code: string) {
      page.path = path;
      page.replace(code);
    },
    /** A keystroke a character, at the end. */
    type(text: string) {
      for (const character of text) page.edit([[page.code.length, 0, character]]);
    },
    replace: (code: string) => page.edit([[0, page.code.length, code]], "paste"),
    flush() {
      recorder.seal();
      return outbox.deliver();
    },
    poll: () => post({ stream, events: [] }),
    refresh: async () => show(await api.json("/api/session")),
    /** Unlike the real page, these do not deliver first. */
    async advance(answers = {}) {
      const body = { stage: page.view.stage.id, stream, answers, eventCount: recorder.count };
      return show(await api.json("/api/session/advance", { body }));
    },
    async handIn(action: "submit" | "skip" = "submit") {
      const body = { attempt: page.attempt, stream, action, code: page.all() };
      return show(await api.json("/api/session/attempt", { body }));
    },
    async submit(number: number) {
      const body = { attempt: page.attempt, stream, number, code: page.all() };
      const stage = show(await api.json("/api/session/submissions", { body }));
      return stage.kind === "period" ? stage.attempt.submissions : undefined;
    },
  };
  show(view);
  return page;
}
export type Page = Awaited<ReturnType<typeof openPage>>;
