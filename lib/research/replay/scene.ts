import type { RunResult } from "@/lib/base/python/run-result";
import type { TimedEvent } from "@/lib/definitions/events/event";
import { MAIN_FILE, reduceOpenFile } from "@/lib/definitions/files/files";
import { emptyPane, type PaneState, reducePane } from "@/lib/participant/assistant/pane/pane";

/** What the participant had before them, apart from the code. */
export interface Scene {
  pane: PaneState;
  /** The file in the editor, and whether it is one that the last run wrote. */
  path: string;
  written: boolean;
  /** The first line of a submission's result while its dialog is open, or "" before there is one. */
  feedback: string | null;
  running: boolean;
  lastRun: RunResult | null;
  completion: { offset: number; text: string } | null;
  away: boolean;
  readingInstructions: boolean;
}

/** What a page load does not bring back. */
const FRESH_PAGE = {
  written: false,
  feedback: null,
  running: false,
  completion: null,
  away: false,
  readingInstructions: false,
};

export function firstScene(attempt: string): Scene {
  return { pane: emptyPane(attempt), path: MAIN_FILE, lastRun: null, ...FRESH_PAGE };
}

/** Returns the same object for an event that changes nothing in view. */
export function reduceScene(scene: Scene, event: TimedEvent): Scene {
  switch (event.type) {
    case "snapshot":
      return { ...scene, ...FRESH_PAGE, path: reduceOpenFile(scene.path, event) };
    case "file_opened":
      return { ...scene, path: event.path, written: event.written ?? false };
    case "file_renamed":
      return { ...scene, path: reduceOpenFile(scene.path, event) };
    case "feedback_opened":
      return { ...scene, feedback: "" };
    case "feedback_shown":
      return { ...scene, feedback: event.summary };
    case "feedback_closed":
      return { ...scene, feedback: null };
    case "run_started":
      return { ...scene, running: true };
    case "run_finished":
      return { ...scene, running: false, lastRun: event };
    case "completion_shown":
      return { ...scene, completion: event };
    case "completion_accepted":
    case "completion_rejected":
      return { ...scene, completion: null };
    case "focus_changed":
      return { ...scene, away: !(event.visible && event.focused) };
    case "instructions_toggled":
      return { ...scene, readingInstructions: event.open };
  }
  const pane = reducePane(scene.pane, event);
  return pane === scene.pane ? scene : { ...scene, pane };
}
