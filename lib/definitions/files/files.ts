import type { EventBody } from "@/lib/definitions/events/event";
import { applyChanges, changesOf } from "./edits";

/** The files that a participant can edit: the text of each, by its path. */
export type Files = Readonly<Record<string, string>>;

/** Code as it is sent and stored: the text of a one-file task, or a project's files. */
export type Code = string | Files;

export const MAIN_FILE = "main.py";

/** The events that `reduceFiles` reads. */
export const FILE_EVENTS = ["snapshot", "edits", "file_created", "file_renamed", "file_deleted"] as const;

export function changesFiles({ type }: { type: string }): boolean {
  return (FILE_EVENTS as readonly string[]).includes(type);
}

/** The file that an event is about. */
export function pathOf(event: { type: string; path?: string }): string {
  return event.path ?? MAIN_FILE;
}

/** The files after one more event. Whatever rebuilds code from the log does it with this. */
export function reduceFiles(files: Files, event: EventBody): Files {
  switch (event.type) {
    case "snapshot":
      return filesOf(codeIn(event));
    case "edits": {
      const path = pathOf(event);
      return { ...files, [path]: applyChanges(textOf(files, path), event.steps.flatMap(changesOf)) };
    }
    case "file_created":
      return { ...files, [event.path]: event.code };
    case "file_renamed":
      return { ...without(files, event.from), [event.path]: textOf(files, event.from) };
    case "file_deleted":
      return without(files, event.path);
    default:
      return files;
  }
}

export function snapshotOf(code: Code, open: string | undefined): Extract<EventBody, { type: "snapshot" }> {
  return { type: "snapshot", ...asFields(code), ...(open && { path: open }) };
}

/** Code as the fields of an event, and back. */
export function asFields(code: Code): { code: string; files?: Files } {
  return typeof code === "string" ? { code } : { code: "", files: code };
}

export function codeIn(event: { code: string; files?: Files }): Code {
  return event.files ?? event.code;
}

/** The file in the editor after one more event. */
export function reduceOpenFile(open: string, event: EventBody): string {
  if (event.type === "snapshot" || event.type === "file_opened") return pathOf(event);
  return event.type === "file_renamed" && event.from === open ? event.path : open;
}

export function without<Value>(files: Readonly<Record<string, Value>>, path: string): Record<string, Value> {
  const { [path]: _removed, ...rest } = files;
  return rest;
}

export function textOf(files: Files, path = MAIN_FILE): string {
  return files[path] ?? "";
}

export function filesOf(code: Code): Files {
  return typeof code === "string" ? { [MAIN_FILE]: code } : code;
}

/** The files in the same form as `example`. */
export function codeLike(example: Code, files: Files): Code {
  return typeof example === "string" ? textOf(files) : files;
}

export function sameCode(a: Code | null, b: Code | null): boolean {
  if (a === null || b === null) return a === b;
  const [one, other] = [filesOf(a), filesOf(b)];
  const paths = Object.keys(one);
  return paths.length === Object.keys(other).length && paths.every((path) => one[path] === other[path]);
}

/** The files of `after` that are new or differ. */
export function changedFiles(before: Files, after: Files): Files {
  return Object.fromEntries(Object.entries(after).filter(([path, text]) => before[path] !== text));
}

export function charactersIn(files: Files): number {
  return Object.values(files).reduce((sum, text) => sum + text.length, 0);
}

/** For a column or a message that holds one text. A project's files are JSON there. */
export function codeAsText(code: Code): string {
  return typeof code === "string" ? code : JSON.stringify(code);
}
