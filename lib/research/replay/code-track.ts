import { mapValues } from "@/lib/base/shared/map-values";
import { isOwnEdit } from "@/lib/definitions/files/edits";
import { type Files, filesOf, MAIN_FILE, sameCode } from "@/lib/definitions/files/files";
import { markOf } from "@/lib/research/authorship/authors";
import { type AttemptLog, followCode } from "@/lib/research/authorship/follow-code";
import {
  applyPatch,
  type MarkedFiles,
  markAll,
  type Patch,
  patchBetween,
} from "@/lib/research/authorship/marked-code";
import { countUpTo, type Timed } from "./track";

/** The whole code is kept at every so many steps, and only the change at the others. */
const CHECKPOINT_STEPS = 100;

interface CodeStep extends Timed {
  /** By path. Null removes the file. */
  patches: Record<string, Patch | null>;
  path: string;
  /** Where an edit left the cursor. A page load has none. */
  cursor: number | null;
}

export interface CodeTrack {
  steps: readonly CodeStep[];
  intact: boolean;
  filesAt(at: number): MarkedFiles;
}

const EMPTY = markAll("", "");

function patchesBetween(before: MarkedFiles, after: MarkedFiles): CodeStep["patches"] {
  const patches: CodeStep["patches"] = {};
  for (const path of Object.keys({ ...before, ...after })) {
    const file = after[path];
    if (file !== before[path]) patches[path] = file ? patchBetween(before[path] ?? EMPTY, file) : null;
  }
  return patches;
}

function withPatches(before: MarkedFiles, { patches }: CodeStep): MarkedFiles {
  const files = { ...before };
  for (const [path, patch] of Object.entries(patches)) {
    if (patch) files[path] = applyPatch(files[path] ?? EMPTY, patch);
    else delete files[path];
  }
  return files;
}

export function codeTrack(log: AttemptLog, openedAt: number): CodeTrack {
  const starter: MarkedFiles = mapValues(filesOf(log.starter), (code) => markAll(code, markOf("starter")));
  const steps: CodeStep[] = [];
  const checkpoints = [starter];
  let previous = starter;

  function add(code: MarkedFiles, time: number, path: string, cursor: number | null): void {
    steps.push({ at: Math.max(0, time - openedAt), patches: patchesBetween(previous, code), path, cursor });
    if (steps.length % CHECKPOINT_STEPS === 0) checkpoints.push(code);
    previous = code;
  }

  const { files, states, intact } = followCode(log, (code, { time, path, edit }) => {
    const change = edit && isOwnEdit(edit.event) ? edit.changes.at(-1) : undefined;
    add(code, time, path, change ? change[0] + change[2].length : null);
  });
  steps.length = states;
  checkpoints.length = Math.floor(states / CHECKPOINT_STEPS) + 1;
  previous = after(states);
  // What was handed in is the last frame, even where the log cannot say how it came about.
  const texts = (marked: MarkedFiles): Files => mapValues(marked, ({ code }) => code);
  if (!sameCode(texts(previous), texts(files))) add(files, log.closedAt ?? openedAt, MAIN_FILE, null);
  // A page that was taken over may have gone on after the new one opened.
  steps.reduceRight((next, step) => {
    step.at = Math.min(step.at, next);
    return step.at;
  }, Infinity);

  function after(count: number): MarkedFiles {
    const checkpoint = Math.floor(count / CHECKPOINT_STEPS);
    return steps
      .slice(checkpoint * CHECKPOINT_STEPS, count)
      .reduce(withPatches, checkpoints[checkpoint] ?? starter);
  }

  return { steps, intact, filesAt: (at) => after(countUpTo(steps, at)) };
}
