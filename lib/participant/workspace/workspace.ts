import type { RunResult } from "@/lib/base/python/run-result";
import type { Tree } from "@/lib/base/shared/file-tree";
import type { ClientEvent, TimedEvent } from "@/lib/definitions/events/event";
import type { Origin } from "@/lib/definitions/events/types/workspace";
import type { Code } from "@/lib/definitions/files/files";

/** The clock and the events of one open attempt. */
export interface AttemptLog {
  attempt: string;
  participant: string;
  /** The server's time. */
  now(): number;
  /** Does the work later, and returns a function that cancels it. 0 means as soon as the current work is done. */
  after(ms: number, work: () => void): () => void;
  /** An id that no other page of this participant makes. */
  newId(): string;
  /** Logs an event of this attempt, and tells the listeners. */
  record(event: ClientEvent): void;
  /** The period's events so far, earlier attempts and pages included, a keystroke to an event. */
  history(): readonly TimedEvent[];
  /** Hears each event as it is recorded, in the log's order. */
  subscribe(listener: (event: TimedEvent) => void): () => void;
}

/** One open attempt, as the assistant sees it. A page implements it with Monaco, and bots and tests without. */
export interface Workspace extends AttemptLog {
  editor: Editor;
  drafts: DraftStorage;
  /** Runs code out of the participant's sight. It is not logged as their run. With no cause, it is a quick trial. */
  tryCode(code: Code, signal: AbortSignal, cause?: "run" | "tests"): Promise<RunResult>;
  /** A project's files that cannot be changed. */
  readOnly: Tree;
  /** Highlights text in the output pane. */
  markOutput(quote: string): void;
}

export interface Editor {
  /** The text of the file that is open. */
  code(): string;
  /** That file's path. Undefined in a one-file task. */
  path(): string | undefined;
  /** The task's one text, or all the editable files of a project. */
  all(): Code;
  /** Shows one of a project's files. False if there is no such file. */
  open(path: string): boolean;
  selection(): { offset: number; length: number };
  /** True even while the window is in the background, since the next keystroke would go there. */
  hasFocus(): boolean;
  /**
   * Replaces the open file's text, or that of each of the given files, which need not exist yet. In each file it is one
   * step that one undo reverses, logged as the smallest changes that make it.
   */
  replaceCode(code: Code, origin: Origin): void;
  /** Replaces a file's text, or adds the file, without showing it or moving the cursor. */
  write(path: string, text: string, by: { origin: Origin; change: string }): void;
  /** Deletes a file, unless it is the last. */
  remove(path: string): void;
  /** Replaces the labels at the ends of lines. */
  showNotes(notes: LineNote[]): void;
  /** Lets a later paste of this text be logged as coming from the assistant. */
  noteAssistantCopy(text: string): void;
  markLines(lines: { startLine: number; endLine: number } | null): void;
  ghostText(listener: GhostListener): GhostText;
}

export interface LineNote {
  path: string;
  line: number;
  text: string;
  onClick?(): void;
}

/** A completion in grey at the cursor. */
export interface GhostText {
  canShow(): boolean;
  show(text: string): void;
  hide(): void;
  dispose(): void;
}

export interface GhostListener {
  shown(): void;
  /** Called just before the text is inserted. */
  accepted(): void;
  /** The participant pressed Esc, moved the cursor or left the editor. */
  dismissed(): void;
}

/** Where some unfinished text belongs. The last three name their card, reply or preview. */
export type DraftField = "message" | "goal" | `${"answer" | "reply" | "preview"}:${string}`;

/** Text that is not in the log yet. It stays on the device, so that a reload loses none of it. */
export type Drafts = Readonly<Partial<Record<DraftField, string>>>;

export interface DraftStorage {
  read(): Drafts;
  /** Undefined removes the draft. */
  write(field: DraftField, text: string | undefined): void;
}
