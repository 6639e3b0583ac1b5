import { raised } from "@/lib/base/python/run-result";
import type { EventOf, TimedEvent } from "@/lib/definitions/events/event";
import type { Trigger } from "@/lib/definitions/events/types/assistant";
import { isOwnEdit } from "@/lib/definitions/files/edits";
import { reduceFiles } from "@/lib/definitions/files/files";
import { afterEdits, afterFileEvent, afterRun, openActivity } from "./activity";
import { boundaryReached } from "./boundary";
import { type Response, typedOut, withCards, withResponse } from "./feedback";
import { type DiscardReason, NEVER, type PolicyState, SECOND } from "./state";

/** A shorter selection is more likely a word about to be typed over than something being read. */
const SELECTION_CHARACTERS = 20;

/** Marks the request in flight to be discarded. One that the participant asked for is kept. */
function overtake(state: PolicyState, reason: DiscardReason): PolicyState {
  const { trigger, patient, undrawn } = state.flight ?? {};
  const outlasts = trigger === "request" || (patient && !undrawn && reason === "stale");
  return outlasts ? state : abandon(state, reason);
}

function abandon(state: PolicyState, reason: DiscardReason): PolicyState {
  const { flight } = state;
  return flight && !flight.overtaken ? { ...state, flight: { ...flight, overtaken: reason } } : state;
}

/** Whatever would have put off a request also overtakes a prefetch that is still ahead of its moment. */
function overtakePrefetch(state: PolicyState): PolicyState {
  const { flight } = state;
  return flight && (flight.undrawn || state.time < flight.showAt) ? overtake(state, "stale") : state;
}

/** A press of Suggest, and then an error, outrank the quieter cues. */
function withCue(state: PolicyState, trigger: Exclude<Trigger, "request">, at: number): PolicyState {
  const { triggers, randomise } = state.settings;
  // A randomised condition logs the moments at which it cannot speak.
  if ((state.paused && !randomise) || !triggers.includes(trigger)) return state;
  const waiting = state.cue?.trigger;
  if (trigger !== "error" && (waiting === "request" || (waiting === "error" && trigger !== "success")))
    return state;
  return { ...state, cue: { trigger, at } };
}

function withoutCue(state: PolicyState): PolicyState {
  return state.cue?.trigger === "request" ? state : { ...state, cue: null };
}

function settled(state: PolicyState): number {
  return state.time + state.settings.settleSeconds * SECOND;
}

function typed(state: PolicyState): PolicyState {
  const { time } = state;
  return overtake(withoutCue({ ...state, typedAt: time, pauseFrom: time, passedAt: NEVER }), "stale");
}

function interacted(state: PolicyState): PolicyState {
  return overtakePrefetch({ ...state, cooldownFrom: state.time });
}

function responded(state: PolicyState, ids: readonly string[], response: Response): PolicyState {
  if (ids.length === 0) return state;
  const unused = response === "used" || response === "read" ? 0 : state.unused;
  return { ...state, unused, cards: withResponse(state.cards, ids, response) };
}

/** Typing out a card's code is feedback too, with no click to show for it. */
function creditTyping(state: PolicyState): PolicyState {
  return responded(state, typedOut(state.cards, state.activity.code), "used");
}

function opened(state: PolicyState, event: EventOf<"snapshot">): PolicyState {
  const reloaded = event.attempt === state.attempt;
  return {
    ...abandon(state, reloaded ? "interrupted" : "attempt_closed"),
    attempt: event.attempt,
    open: true,
    visible: true,
    covered: false,
    awaitingReply: false,
    previewOpen: false,
    run: null,
    cue: null,
    moments: reloaded ? state.moments : 0,
    pauseFrom: event.time,
    passedAt: NEVER,
    activity: reloaded
      ? afterFileEvent(state.activity, event)
      : openActivity(reduceFiles({}, event), event.time, event.path),
  };
}

function edited(state: PolicyState, event: EventOf<"edits">): PolicyState {
  const next = { ...typed(state), activity: afterEdits(state.activity, event) };
  const boundary =
    event.origin === "undo" || event.origin === "reset" ? null : boundaryReached(next.activity);
  return boundary ? withCue(next, boundary, settled(next)) : next;
}

function cursorMoved(state: PolicyState, event: EventOf<"cursor_moved">): PolicyState {
  const next = { ...state, activity: { ...state.activity, cursor: event.offset } };
  if (event.length >= SELECTION_CHARACTERS) return withCue(next, "selection", settled(next));
  if (state.flight?.trigger === "selection") return overtakePrefetch(next);
  return state.cue?.trigger === "selection" ? withoutCue(next) : next;
}

function ran(state: PolicyState, event: EventOf<"run_finished">): PolicyState {
  const next = creditTyping({ ...state, run: null, activity: afterRun(state.activity, event) });
  // Someone who typed while the code ran may be typing still, so their pause must last first.
  const typedMeanwhile = state.run !== null && state.typedAt > state.run.startedAt;
  const at = Math.max(
    event.time,
    typedMeanwhile ? state.typedAt + state.settings.idleSeconds * SECOND : NEVER,
  );
  if (raised(event)) return withCue(next, "error", at);
  if (event.outcome !== "ok") return next;
  const fixed = next.cue?.trigger === "error" ? withoutCue(next) : next;
  return state.run?.submit ? fixed : withCue(fixed, "success", at);
}

function coveredSet(state: PolicyState, covered: boolean): PolicyState {
  return covered ? overtake({ ...state, covered }, "hidden") : { ...state, covered, pauseFrom: state.time };
}

function focusChanged(state: PolicyState, visible: boolean): PolicyState {
  if (visible === state.visible) return state;
  return visible ? { ...state, visible, pauseFrom: state.time } : overtake({ ...state, visible }, "hidden");
}

function pauseSet(state: PolicyState, paused: boolean): PolicyState {
  if (!state.settings.participantControl.pause) return state;
  return paused
    ? overtake(withoutCue({ ...state, paused }), "paused")
    : { ...state, paused, pauseFrom: state.time };
}

function suggestPressed(state: PolicyState): PolicyState {
  const alreadyAsked = state.flight?.trigger === "request" && !state.flight.overtaken;
  if (!state.settings.onRequest || alreadyAsked) return state;
  return { ...state, cue: { trigger: "request", at: state.time } };
}

function decided(state: PolicyState, event: EventOf<"decision">): PolicyState {
  const { trigger, action, benefit, cost, reasons } = event;
  const next = {
    ...state,
    decisions: state.decisions + 1,
    lastDecision: { trigger, action, benefit, cost, reasons },
  };
  if (action !== "silence") return next;
  if (trigger === "idle") return { ...next, passedAt: event.time };
  const newLines = trigger === "block" ? 0 : state.activity.newLines;
  return { ...next, cue: null, activity: { ...state.activity, newLines } };
}

/** A batch that came to nothing also starts a cooldown, or the model would be asked again at once. */
function cooled(state: PolicyState): PolicyState {
  return { ...state, cooldownFrom: state.time };
}

function looked(state: PolicyState): PolicyState {
  return { ...cooled(state), activity: { ...state.activity, unseen: 0, newLines: 0 } };
}

function interrupted(state: PolicyState, trigger: Trigger): PolicyState {
  if (trigger === "request") return looked(state);
  const interruptions = [...state.interruptions, state.time].slice(-(state.settings.budget?.count ?? 1));
  return { ...looked(state), interruptions };
}

function spoke(state: PolicyState, trigger: Trigger): PolicyState {
  return { ...interrupted(state, trigger), unused: trigger === "request" ? 0 : state.unused + 1 };
}

/** Spoken or silent, a moment counts as an interruption from now, so its draw does not move the next one. */
function momentCame(state: PolicyState, event: EventOf<"moment">): PolicyState {
  const { cue, flight } = state;
  const next = { ...state, moments: event.number, cue: cue?.trigger === event.trigger ? null : cue };
  if (event.unavailable) return next;
  const counted = spoke(next, event.trigger);
  if (!flight || flight.batch !== event.batch) return counted;
  const drawn = { ...counted, flight: { ...flight, undrawn: false } };
  return event.assigned ? drawn : abandon(drawn, "silent");
}

function batchEvent(
  state: PolicyState,
  event: Extract<TimedEvent, { type: `batch_${string}` }>,
): PolicyState {
  if (event.type === "batch_requested") {
    const { batch, trigger, action, showAt = event.time } = event;
    const cue = trigger === "idle" ? state.cue : null;
    const flight = { batch, trigger, action, showAt, arrived: false, overtaken: null };
    const undrawn =
      state.settings.randomise !== undefined && trigger !== "request" && event.showAt !== undefined;
    return { ...state, cue, flight: undrawn ? { ...flight, undrawn } : flight };
  }
  const { flight } = state;
  if (flight?.batch !== event.batch) return state;
  const ended = { ...state, flight: null };
  // Its moment has been counted already.
  const wasDrawn = state.settings.randomise && flight.trigger !== "request" && !flight.undrawn;
  switch (event.type) {
    case "batch_arrived":
      return { ...state, flight: { ...flight, arrived: true } };
    case "batch_discarded":
      return ended;
    case "batch_failed":
      return wasDrawn ? ended : cooled(ended);
    case "batch_withheld":
      if (wasDrawn) return ended;
      // A shadow batch counts as shown, but nobody can ignore it, so it teaches nothing.
      return event.reason === "shadow" ? interrupted(ended, flight.trigger) : looked(ended);
    case "batch_shown":
      return {
        ...(wasDrawn ? ended : spoke(ended, flight.trigger)),
        cards: withCards(state.cards, event.suggestions, {
          ...flight,
          attempt: state.attempt,
          code: state.activity.code,
        }),
      };
  }
}

/** The state after one more event. Edits must come a keystroke to an event: see `unpackEdits`. */
export function observe(before: PolicyState, event: TimedEvent): PolicyState {
  const state = { ...before, time: event.time };
  switch (event.type) {
    case "snapshot":
      return opened(state, event);
    case "attempt_closed":
      return event.attempt === state.attempt ? { ...abandon(state, "attempt_closed"), open: false } : state;
    case "focus_changed":
      return focusChanged(state, event.visible);
    case "edits":
      return isOwnEdit(event)
        ? edited(state, event)
        : { ...state, activity: afterFileEvent(state.activity, event) };
    case "agent_started":
      if (!event.proactive) return abandon(state, "replaced");
      return state.flight?.batch === event.turn
        ? { ...state, flight: { ...state.flight, patient: true } }
        : state;
    case "agent_steered":
    case "agent_decided":
      return interacted(state);
    case "file_opened":
      // Going from file to file is reading, not a pause.
      return overtakePrefetch({
        ...state,
        pauseFrom: event.time,
        activity: afterFileEvent(state.activity, event),
      });
    case "file_created":
    case "file_renamed":
    case "file_deleted":
      return { ...typed(state), activity: afterFileEvent(state.activity, event) };
    case "cursor_moved":
      return cursorMoved(state, event);
    case "run_started":
      return { ...state, run: { startedAt: event.time, submit: event.cause === "submit" } };
    case "run_finished":
      return ran(state, event);
    case "feedback_opened":
      return coveredSet(state, true);
    case "feedback_closed":
      return coveredSet(state, false);
    case "chat_typed":
    case "files_searched":
      return typed(state);
    case "chat_sent":
    case "chat_retried": {
      const activity = { ...state.activity, chattedAt: event.time };
      return { ...interacted(typed(state)), awaitingReply: true, activity };
    }
    case "chat_replied":
      return { ...interacted(state), awaitingReply: false };
    case "chat_cleared":
      return { ...state, awaitingReply: false };
    case "suggest_pressed":
      return suggestPressed(state);
    case "suggestions_paused":
      return pauseSet(state, event.paused);
    case "frequency_set":
      if (!state.settings.participantControl.frequency) return state;
      return overtakePrefetch({ ...state, frequency: event.frequency });
    case "decision":
      return decided(state, event);
    case "moment":
      return momentCame(state, event);
    case "batch_requested":
    case "batch_arrived":
    case "batch_discarded":
    case "batch_failed":
    case "batch_withheld":
    case "batch_shown":
      return batchEvent(state, event);
    case "suggestion_expanded":
    case "evidence_opened":
      return responded(interacted(state), [event.suggestion], "read");
    case "suggestion_collapsed":
      return interacted(state);
    case "suggestion_accepted":
    case "question_answered":
      return responded(interacted(state), [event.suggestion], "used");
    case "suggestion_deleted":
      return responded(interacted(state), [event.suggestion], "deleted");
    case "suggestions_removed":
      if (event.reason === "cleared") return responded(interacted(state), event.suggestions, "deleted");
      return responded(creditTyping(state), event.suggestions, "ignored");
    case "code_copied":
      return event.source === "suggestion" ? responded(interacted(state), [event.sourceId], "used") : state;
    case "preview_requested": {
      const ids = event.source === "suggestion" ? [event.sourceId] : [];
      return { ...responded(interacted(state), ids, "read"), previewOpen: true, previewed: ids };
    }
    case "preview_ready":
      // The participant may never look at it, and must not go without suggestions meanwhile.
      return { ...state, previewOpen: false };
    case "preview_shown":
      return { ...interacted(state), previewOpen: true };
    case "preview_closed": {
      const taken = event.outcome === "accepted" ? state.previewed : [];
      return { ...responded(interacted(state), taken, "used"), previewOpen: false, previewed: [] };
    }
    default:
      return state;
  }
}
