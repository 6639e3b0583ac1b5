import type { EventOf } from "@/lib/definitions/events/event";
import type { Trigger } from "@/lib/definitions/events/types/assistant";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { type Activity, openActivity } from "./activity";
import type { RatedCard } from "./feedback";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const NEVER = Number.NEGATIVE_INFINITY;

export type DiscardReason = EventOf<"batch_discarded">["reason"];
export type Decision = Pick<EventOf<"decision">, "trigger" | "action" | "benefit" | "cost" | "reasons">;

/** A moment at which the policy may speak. */
export interface Point {
  trigger: Trigger;
  at: number;
}

/** The one request under way. */
export interface Flight {
  batch: string;
  trigger: Trigger;
  action: Action | undefined;
  showAt: number;
  arrived: boolean;
  /** An agent is investigating. That takes too long to give up at a keystroke, so it waits for the next pause. */
  patient?: boolean;
  /** A prefetch for a randomised moment that has not come yet. It is made whatever the draw will say. */
  undrawn?: boolean;
  /** Why it must be given up, once something has overtaken it. */
  overtaken: DiscardReason | null;
}

export interface PolicyState {
  settings: SuggestionSettings;
  seed: string;
  /** The time of the last event. */
  time: number;
  attempt: string | null;
  open: boolean;
  visible: boolean;
  /** The result of a submission is in front of the workspace. */
  covered: boolean;
  paused: boolean;
  frequency: EventOf<"frequency_set">["frequency"];
  awaitingReply: boolean;
  previewOpen: boolean;
  /** The card behind the open preview, if there is one. */
  previewed: readonly string[];
  run: { startedAt: number; submit: boolean } | null;
  typedAt: number;
  /** The last keystroke, or the moment the task came into view. */
  pauseFrom: number;
  cooldownFrom: number;
  /** When the policy last chose silence in this pause. */
  passedAt: number;
  /** The last trigger, other than a pause, that has had no decision yet. */
  cue: Point | null;
  flight: Flight | null;
  /** When the latest unasked batches were shown, oldest first. If randomised, when they were drawn for. */
  interruptions: readonly number[];
  /** Unasked batches shown since the participant last used one. */
  unused: number;
  decisions: number;
  /** The number of the attempt's last randomised moment. */
  moments: number;
  lastDecision: Decision | null;
  activity: Activity;
  cards: readonly RatedCard[];
}

/** The state at the start of a period. The seed is the participant's id. */
export function initialPolicy(settings: SuggestionSettings, seed: string): PolicyState {
  return {
    settings,
    seed,
    time: NEVER,
    attempt: null,
    open: false,
    visible: true,
    covered: false,
    paused: false,
    frequency: "normal",
    awaitingReply: false,
    previewOpen: false,
    previewed: [],
    run: null,
    typedAt: NEVER,
    pauseFrom: NEVER,
    cooldownFrom: NEVER,
    passedAt: NEVER,
    cue: null,
    flight: null,
    interruptions: [],
    unused: 0,
    decisions: 0,
    moments: 0,
    lastDecision: null,
    activity: openActivity({}, 0),
    cards: [],
  };
}
