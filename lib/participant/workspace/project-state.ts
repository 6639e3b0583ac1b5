import { clashingPath, isImage, isSafePath } from "@/lib/base/shared/file-tree";
import { LIMITS } from "@/lib/base/shared/limits";
import type { TimedEvent } from "@/lib/definitions/events/event";
import { type Files, pathOf, reduceFiles, textOf, without } from "@/lib/definitions/files/files";
import { t } from "@/lib/definitions/texts/texts";

const TABS_RESTORED = 4;

/** A file of the project, or one as the last run wrote it. */
export interface Tab {
  path: string;
  written?: boolean;
}

export function sameTab(a: Tab, b: Tab): boolean {
  return a.path === b.path && Boolean(a.written) === Boolean(b.written);
}

/** An empty file does not take the place of an earlier one that can still be restored. */
export function withDeleted(deleted: Files, path: string, text: string): Files {
  return { ...deleted, [path]: text.trim() ? text : (deleted[path] ?? text) };
}

/** What a new page brings back from one attempt's events: the paths opened last, and the files that were deleted. */
export function earlierWork(events: readonly TimedEvent[]): { opened: string[]; deleted: Files } {
  let [files, deleted]: [Files, Files] = [{}, {}];
  let opened: string[] = [];
  for (const event of events) {
    const path = pathOf(event);
    if (event.type === "file_deleted") deleted = withDeleted(deleted, path, textOf(files, path));
    if (event.type === "file_created" && deleted[path] === event.code) deleted = without(deleted, path);
    if (event.type === "file_renamed") opened = opened.map((other) => (other === event.from ? path : other));
    if (event.type === "snapshot" || (event.type === "file_opened" && !event.written))
      opened = [...opened.filter((other) => other !== path), path];
    files = reduceFiles(files, event);
  }
  return { opened: opened.slice(-TABS_RESTORED), deleted };
}

/** As people type a path. */
export function tidyPath(typed: string): string {
  return typed
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.?\//, "")
    .normalize();
}

/** Why a file cannot have this path beside the others, or null if it can. */
export function pathProblem(path: string, others: readonly string[]): string | null {
  if (!isSafePath(path) || isImage(path)) return t("files.badName");
  const clash = clashingPath(path, others);
  if (clash) return t("files.nameTaken", { path: clash });
  return others.length >= LIMITS.projectFiles ? t("files.tooMany", { limit: LIMITS.projectFiles }) : null;
}
