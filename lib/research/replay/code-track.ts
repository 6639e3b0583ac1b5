import { markOf } from "@/lib/research/authorship/authors";
import { type AttemptLog, followCode } from "@/lib/research/authorship/follow-code";
import {
  applyPatch,
  type MarkedCode,
  markAll,
  type Patch,
  patchBetween,
} from "@/lib/research/authorship/marked-code";
import { countUpTo, type Timed } from "./track";

/** The whole code is kept at every so many steps, and only the change at the others. */
const CHECKPOINT_STEPS = 100;

interface CodeStep extends Timed {
  patch: Patch;
  /** Where an edit left the cursor. A page load has none. */
  cursor: number | null;
}

export interface CodeTrack {
  steps: readonly CodeStep[];
  intact: boolean;
  codeAt(at: number): MarkedCode;
}

export function codeTrack(log: AttemptLog, openedAt: number): CodeTrack {
  const starter = markAll(log.starter, markOf("starter"));
  const steps: CodeStep[] = [];
  const checkpoints = [starter];
  let previous = starter;

  function add(code: MarkedCode, time: number, cursor: number | null): void {
    steps.push({ at: Math.max(0, time - openedAt), patch: patchBetween(previous, code), cursor });
    if (steps.length % CHECKPOINT_STEPS === 0) checkpoints.push(code);
    previous = code;
  }

  const { final, states, intact } = followCode(log, (code, { time, edit }) => {
    const change = edit?.changes.at(-1);
    add(code, time, change ? change[0] + change[2].length : null);
  });
  steps.length = states;
  checkpoints.length = Math.floor(states / CHECKPOINT_STEPS) + 1;
  previous = after(states);
  // What was handed in is the last frame, even where the log cannot say how it came about.
  if (previous.code !== final.code) add(final, log.closedAt ?? openedAt, null);
  // A page that was taken over may have gone on after the new one opened.
  steps.reduceRight((next, step) => {
    step.at = Math.min(step.at, next);
    return step.at;
  }, Infinity);

  function after(count: number): MarkedCode {
    const checkpoint = Math.floor(count / CHECKPOINT_STEPS);
    return steps
      .slice(checkpoint * CHECKPOINT_STEPS, count)
      .reduce((code, step) => applyPatch(code, step.patch), checkpoints[checkpoint] ?? starter);
  }

  return { steps, intact, codeAt: (at) => after(countUpTo(steps, at)) };
}
