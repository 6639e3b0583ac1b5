import { SERVER_STREAM } from "@/lib/definitions/events/event";
import type { MarkedCode } from "@/lib/research/authorship/marked-code";
import { codeTrack } from "./code-track";
import { type Moment, momentsOf } from "./moments";
import type { Recording } from "./recording";
import { firstScene, reduceScene, type Scene } from "./scene";
import { countUpTo, latestAt, type Timed } from "./track";

/** With idle skipping, a quiet stretch plays for this long after one change and before the next. */
const LINGER_MS = 1500;
const LEAD_MS = 500;

export interface Selection {
  offset: number;
  length: number;
}

export interface Frame extends MarkedCode, Scene {
  selection: Selection | null;
}

/** Times are milliseconds since the attempt opened. */
export interface Replay {
  duration: number;
  intact: boolean;
  moments: readonly Moment[];
  edits: readonly Timed[];
  /** Each time that something in view changes. */
  changes: readonly Timed[];
  frameAt(at: number): Frame;
}

export function buildReplay({ attempt, task, handedIn, events }: Recording): Replay {
  const { id, openedAt, closedAt } = attempt;
  const own = events.filter((event) => event.attempt === id && event.stream !== SERVER_STREAM);
  const code = codeTrack({ starter: task.starter, handedIn, closedAt, events: own }, openedAt);
  const end = closedAt ?? own.reduce((last, event) => Math.max(last, event.time), openedAt);
  const duration = Math.max(end - openedAt, code.steps.at(-1)?.at ?? 0);
  const timeline = events
    .toSorted((a, b) => a.time - b.time)
    .map((event) => ({ ...event, at: Math.min(duration, Math.max(0, event.time - openedAt)) }));

  const opening = firstScene(id);
  const scenes: (Timed & { scene: Scene })[] = [];
  for (const event of timeline) {
    const before = scenes.at(-1)?.scene ?? opening;
    const scene = reduceScene(before, event);
    if (scene !== before) scenes.push({ at: event.at, scene });
  }
  const edits = code.steps.flatMap(({ at, cursor }) =>
    cursor === null ? [] : { at, offset: cursor, length: 0 },
  );
  const selections = [...edits, ...timeline.filter((event) => event.type === "cursor_moved")].sort(byMoment);

  return {
    duration,
    intact: code.intact,
    moments: momentsOf(timeline.filter((event) => event.attempt === id)),
    edits,
    changes: [...code.steps, ...scenes, ...selections].sort(byMoment),
    frameAt: (at) => ({
      ...code.codeAt(at),
      ...(latestAt(scenes, at)?.scene ?? opening),
      selection: latestAt(selections, at) ?? null,
    }),
  };
}

function byMoment(a: Timed, b: Timed): number {
  return a.at - b.at;
}

/** Where playback is after `elapsed` more milliseconds of the attempt. */
export function play(
  { changes, duration }: Replay,
  from: number,
  elapsed: number,
  skipIdle: boolean,
): number {
  const at = Math.min(duration, from + elapsed);
  if (!skipIdle) return at;
  const past = countUpTo(changes, at);
  const quietFor = at - (changes[past - 1]?.at ?? 0);
  return quietFor < LINGER_MS ? at : Math.max(at, (changes[past]?.at ?? duration) - LEAD_MS);
}
