import type { EventBody } from "@/lib/definitions/events/event";
import { applyChanges, changesOf } from "./edits";

/** A task's code: the text of each file, by its path. */
export type Files = Readonly<Record<string, string>>;

export const MAIN_FILE = "main.py";

/** The file that an event is about. */
export function pathOf(event: EventBody & { path?: string }): string {
  return event.path ?? MAIN_FILE;
}

/** The files after one more event. Whatever rebuilds code from the log does it with this. */
export function reduceFiles(files: Files, event: EventBody): Files {
  if (event.type !== "snapshot" && event.type !== "edits") return files;
  const path = pathOf(event);
  const text =
    event.type === "snapshot"
      ? event.code
      : applyChanges(textOf(files, path), event.steps.flatMap(changesOf));
  return { ...files, [path]: text };
}

export function textOf(files: Files, path = MAIN_FILE): string {
  return files[path] ?? "";
}
