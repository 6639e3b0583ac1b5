import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { Change, Origin } from "@/lib/definitions/events/types/workspace";
import { changesBetween, finestChanges } from "@/lib/definitions/files/changes-between";
import { applyChanges } from "@/lib/definitions/files/edits";
import {
  type Code,
  type Files,
  filesOf,
  MAIN_FILE,
  reduceFiles,
  reduceOpenFile,
  snapshotOf,
  textOf,
} from "@/lib/definitions/files/files";
import type { Recorder } from "@/lib/participant/log/recorder";
import { firstFile } from "./first-file";
import type { DraftStorage, Editor, GhostListener, Workspace } from "./workspace";

/** What stands in for a page. Its time moves only when it is told to. */
export interface HeadlessPage {
  time: number;
  recorder: Recorder;
  newId(): string;
}

/** A workspace with no browser, for bots and tests. It runs no Python, so all code that it tries passes. */
export class HeadlessWorkspace implements Workspace {
  readonly attempt: string;
  readonly participant: string;
  files: Files;
  /** The open file. Undefined in a one-file task. */
  path: string | undefined;
  cursor = 0;
  focused = false;
  /** The completion on offer. */
  ghost: { text: string; listener: GhostListener } | null = null;
  drafts: DraftStorage = { read: () => ({}), write: () => {} };
  private readonly listeners = new Set<(event: TimedEvent) => void>();
  private readonly timers = new Set<{ at: number; work(): unknown }>();

  readonly editor: Editor = {
    code: () => this.code,
    path: () => this.path,
    all: () => (this.path === undefined ? this.code : this.files),
    open: (path) => this.open(path),
    selection: () => ({ offset: this.cursor, length: 0 }),
    hasFocus: () => this.focused,
    replaceCode: (code, origin) => {
      if (typeof code === "string") return this.edit(origin, ...changesBetween(this.code, code));
      for (const [path, text] of Object.entries(code)) {
        if (this.files[path] === undefined) this.record({ type: "file_created", path, code: "" });
        this.open(path);
        this.editor.replaceCode(text, origin);
      }
    },
    write: (path, code, by) => {
      if (this.files[path] === undefined) this.record({ type: "file_created", path, code: "" });
      const changes = finestChanges(textOf(this.files, path), code);
      this.files = { ...this.files, [path]: code };
      if (changes.length > 0)
        this.tell(
          this.page.recorder.edit({ attempt: this.attempt, path: this.path && path, changes, code, ...by }),
        );
    },
    remove: (path) => {
      const other = Object.keys(this.files).find((candidate) => candidate !== path);
      if (other === undefined) return;
      if (path === this.path) this.open(other);
      this.record({ type: "file_deleted", path });
    },
    showNotes: () => {},
    noteAssistantCopy: () => {},
    markLines: () => {},
    ghostText: (listener) => ({
      canShow: () => true,
      show: (text) => {
        this.ghost = { text, listener };
        listener.shown();
      },
      hide: () => {
        this.ghost = null;
      },
      dispose: () => {},
    }),
  };

  /** `events` holds the period's events, and grows. */
  constructor(
    readonly page: HeadlessPage,
    private readonly events: TimedEvent[],
    opened: { attempt: string; participant: string; code: Code },
  ) {
    this.attempt = opened.attempt;
    this.participant = opened.participant;
    this.files = filesOf(opened.code);
    this.path = typeof opened.code === "string" ? undefined : firstFile(opened.code, null);
    this.snapshot();
  }

  get code(): string {
    return textOf(this.files, this.path);
  }

  snapshot(): void {
    this.record(snapshotOf(this.editor.all(), this.path));
  }

  open(path: string): boolean {
    if (this.files[path] === undefined) return false;
    if (path !== (this.path ?? path)) {
      this.ghost?.listener.dismissed();
      this.cursor = 0;
      this.record({ type: "file_opened", path });
    }
    return true;
  }

  now = (): number => this.page.time;
  newId = (): string => this.page.newId();
  history = (): readonly TimedEvent[] => this.events;
  tryCode: Workspace["tryCode"] = async () => ({
    outcome: "ok",
    error: null,
    output: [],
    truncated: false,
    durationMs: 0,
  });
  readOnly: Workspace["readOnly"] = {};
  markOutput = (): void => {};

  /** Time stands still while work that returns a promise is under way. */
  after(ms: number, work: () => unknown): () => void {
    const timer = { at: this.page.time + ms, work };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  subscribe(listener: (event: TimedEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  record(event: ClientEvent): void {
    this.files = reduceFiles(this.files, event);
    this.path &&= reduceOpenFile(this.path, event);
    this.tell(this.page.recorder.record(event, this.attempt));
  }

  edit(origin: Origin, ...changes: Change[]): void {
    const [offset, , inserted] = changes.at(-1) ?? [];
    if (offset === undefined || inserted === undefined) return;
    this.ghost?.listener.dismissed();
    const { attempt, path } = this;
    this.files = { ...this.files, [path ?? MAIN_FILE]: applyChanges(this.code, changes) };
    this.cursor = offset + inserted.length;
    this.tell(this.page.recorder.edit({ attempt, path, origin, changes, code: this.code }));
  }

  moveCursor(offset: number, length = 0): void {
    this.ghost?.listener.dismissed();
    this.cursor = offset;
    this.record({ type: "cursor_moved", offset, length, path: this.path });
  }

  acceptGhost(): void {
    const { ghost } = this;
    this.ghost = null;
    ghost?.listener.accepted();
    if (ghost) this.edit("autocomplete", [this.cursor, 0, ghost.text]);
  }

  /** Moves the time on, doing what falls due on the way. It stops early once `isDone`. */
  async passUntil(time: number, isDone = (): boolean => false): Promise<void> {
    while (!isDone()) {
      const next = [...this.timers].sort((a, b) => a.at - b.at).find(({ at }) => at <= time);
      this.page.time = Math.max(this.page.time, next?.at ?? time);
      if (!next) return;
      this.timers.delete(next);
      await next.work();
    }
  }

  private tell(event: TimedEvent): void {
    this.events.push(event);
    for (const listener of this.listeners) listener(event);
  }
}
