import { raised } from "@/lib/base/python/run-result";
import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";
import { changesOf } from "@/lib/definitions/files/edits";
import {
  type Files,
  MAIN_FILE,
  pathOf,
  reduceFiles,
  reduceOpenFile,
  textOf,
} from "@/lib/definitions/files/files";

/** Editing from about this long ago has faded to a third of its weight. */
const MEMORY_MS = 60_000;
/** An edit within this many characters of a region belongs to it. */
const REGION_REACH = 80;
const REGIONS_KEPT = 5;
/** Coming back to a region after this long counts as another visit. */
const REVISIT_MS = 20_000;
const SMALL_CHANGE = 30;

interface Region {
  path: string;
  offset: number;
  visits: number;
  editedAt: number;
}

/** What the events say of the work on one attempt. */
export interface Activity {
  files: Files;
  /** The file that is being edited, and its text. */
  path: string;
  code: string;
  cursor: number;
  /** Recently edited places, latest first. */
  regions: readonly Region[];
  /** Fading totals as of `editedAt`: edits made, and characters put in and taken out. */
  edits: number;
  inserted: number;
  deleted: number;
  editedAt: number;
  /** Lines added since the last run, batch or finished block. */
  newLines: number;
  /** Characters changed since the assistant last looked at the code. */
  unseen: number;
  /** The error of the last run, and how many runs in a row ended in it. */
  error: { signature: string; repeats: number } | null;
  /** Characters changed since the last run, and how many runs in a row followed a small change. */
  untried: number;
  retries: number;
  chattedAt: number | null;
}

export function openActivity(files: Files, time: number, path = MAIN_FILE): Activity {
  return {
    files,
    path,
    code: textOf(files, path),
    cursor: 0,
    regions: [],
    edits: 0,
    inserted: 0,
    deleted: 0,
    editedAt: time,
    newLines: 0,
    unseen: 0,
    error: null,
    untried: Number.POSITIVE_INFINITY,
    retries: 0,
    chattedAt: null,
  };
}

function fading(activity: Activity, time: number): number {
  return Math.exp(-Math.max(0, time - activity.editedAt) / MEMORY_MS);
}

function lineBreaks(text: string): number {
  return text.split("\n").length - 1;
}

function visit({ regions, path }: Activity, offset: number, growth: number, time: number): Region[] {
  const known = regions.find(
    (region) => region.path === path && Math.abs(region.offset - offset) <= REGION_REACH,
  );
  const returned = known && (known !== regions[0] || time - known.editedAt > REVISIT_MS);
  const others = regions
    .filter((region) => region !== known)
    .map((region) =>
      region.path === path && region.offset > offset ? { ...region, offset: region.offset + growth } : region,
    );
  const visits = (known?.visits ?? 1) + (returned ? 1 : 0);
  return [{ path, offset, visits, editedAt: time }, ...others].slice(0, REGIONS_KEPT);
}

export function afterEdits(before: Activity, event: EventOf<"edits">): Activity {
  const kept = fading(before, event.time);
  const next = {
    ...before,
    path: pathOf(event),
    code: textOf(before.files, pathOf(event)),
    edits: before.edits * kept + event.steps.length,
    inserted: before.inserted * kept,
    deleted: before.deleted * kept,
    editedAt: event.time,
  };
  for (const change of event.steps.flatMap(changesOf)) {
    const [offset, deleted, text] = change;
    const lines = lineBreaks(text) - lineBreaks(next.code.slice(offset, offset + deleted));
    next.newLines = Math.max(0, next.newLines + lines);
    next.files = reduceFiles(next.files, { ...event, steps: [[0, change]] });
    next.code = textOf(next.files, pathOf(event));
    next.cursor = offset + text.length;
    next.regions = visit(next, offset, text.length - deleted, event.time);
    next.inserted += text.length;
    next.deleted += deleted;
    next.unseen += text.length + deleted;
    next.untried += text.length + deleted;
  }
  return next;
}

/** After a page load, an edit of the agent's, or a file being opened, added, renamed or deleted. */
export function afterFileEvent(before: Activity, event: TimedEvent): Activity {
  const files = reduceFiles(before.files, event);
  const path = reduceOpenFile(before.path, event);
  return {
    ...before,
    files,
    path,
    code: textOf(files, path),
    cursor: path === before.path ? before.cursor : 0,
  };
}

export function afterRun(activity: Activity, run: EventOf<"run_finished">): Activity {
  const retries = activity.untried <= SMALL_CHANGE ? activity.retries + 1 : 0;
  const before = { ...activity, untried: 0, retries };
  if (run.outcome === "ok") {
    const regions = before.regions.map((region) => ({ ...region, visits: 1 }));
    return { ...before, error: null, newLines: 0, regions };
  }
  if (!raised(run)) return before;
  // The line is left out, since edits above an error move it.
  const signature = run.error ? `${run.error.type}: ${run.error.message}` : run.outcome;
  const repeats = before.error?.signature === signature ? before.error.repeats + 1 : 1;
  return { ...before, error: { signature, repeats }, newLines: 0 };
}

/** From 0 to 1: editing that undoes itself or keeps returning to one place, and trial and error. */
export function struggle(activity: Activity, time: number): number {
  const kept = fading(activity, time);
  const undone = Math.min(1, activity.deleted / Math.max(1, activity.inserted));
  const amount = Math.min(1, (activity.deleted * kept) / 15);
  const returns = Math.min(1, ((activity.regions[0]?.visits ?? 1) - 1) / 4) * kept;
  const guessing = activity.untried <= SMALL_CHANGE ? Math.min(1, activity.retries / 3) : 0;
  return Math.min(1, undone * amount + returns / 2 + guessing);
}

/** From 0 to 1: steady typing that stays in the file. */
export function flow(activity: Activity, time: number): number {
  const pace = Math.min(1, (activity.edits * fading(activity, time)) / 60);
  return pace * Math.max(0, 1 - activity.deleted / Math.max(1, activity.inserted));
}
