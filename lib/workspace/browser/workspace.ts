import type * as Monaco from "monaco-editor";
import type { Runner } from "@/lib/python/browser/runner";
import type { ParticipantApi } from "@/lib/study/participant-api";
import type { PageSettings } from "@/lib/study/schema/condition";
import type { SessionView } from "@/lib/study/session-view";
import type { ClientEvent, TimedEvent } from "@/lib/telemetry/event";
import type { Origin } from "@/lib/telemetry/events/workspace";

export interface CodeEditor {
  monaco: typeof Monaco;
  instance: Monaco.editor.IStandaloneCodeEditor;
  code(): string;
  /** One step that one undo reverses, logged as the smallest changes that make it. */
  replaceCode(code: string, origin: Origin): void;
  /** Lets a later paste of this text be logged as coming from the assistant. */
  noteAssistantCopy(text: string): void;
  /** Asked about each edit that would count as typed, so that an accepted completion can claim it. */
  claimEdits(claim: (inserted: string) => Origin | null): () => void;
}

/** What the assistant may use of one open attempt. */
export interface Workspace {
  attempt: string;
  session: Pick<SessionView, "participant" | "mode" | "rehearsal">;
  settings: PageSettings;
  api: ParticipantApi;
  editor: CodeEditor;
  /** The server's time. */
  now(): number;
  /** An id that no other page of this participant makes. */
  newId(): string;
  /** Logs an event of this attempt, and tells the listeners. */
  record(event: ClientEvent): void;
  /** The period's events so far, earlier attempts and pages included, a keystroke to an event. */
  history(): readonly TimedEvent[];
  /** Hears each event as it is recorded, in the log's order. */
  subscribe(listener: (event: TimedEvent) => void): () => void;
  /** Another Python worker, apart from the one behind Run. */
  trialRunner: Omit<Runner, "dispose">;
  /** Marks text in the output pane. */
  highlightOutput(quote: string): void;
}
