import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Trigger } from "@/lib/definitions/events/types/assistant";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { cueBarrier, type Moment, momentAt } from "./draw";
import { budgetFreeAt, nextPoint, obstacle, prefetchAt } from "./points";
import { policyOf } from "./policies";
import {
  type Decision,
  type DiscardReason,
  type Flight,
  type Point,
  type PolicyState,
  SECOND,
} from "./state";

/** One thing for the host to do. Once its events have been observed, the next may be due. */
export type PolicyStep =
  | {
      kind: "request";
      trigger: Trigger;
      action?: Action;
      showAt?: number;
      decision?: Decision;
      moment?: Moment;
    }
  | { kind: "discard"; batch: string; reason: DiscardReason }
  /** Nothing to do but log it: a choice of silence, or a randomised moment that needs no new request. */
  | { kind: "note"; decision?: Decision; moment?: Moment }
  | { kind: "show"; batch: string };

interface Plan {
  at: number;
  step(now: number): PolicyStep;
}

function isOverBudget(state: PolicyState, { trigger, at }: Point): boolean {
  return trigger !== "request" && at < budgetFreeAt(state);
}

function decide(state: PolicyState, point: Point): Decision | undefined {
  const { trigger } = point;
  if (isOverBudget(state, point)) {
    return { trigger, action: "silence", benefit: 0, cost: 0, reasons: ["Against: the budget is spent"] };
  }
  return policyOf(state).decide(state, point);
}

function planFor(state: PolicyState, point: Point): Plan {
  const decision = decide(state, point);
  if (decision?.action === "silence") {
    const why = isOverBudget(state, point) ? "budget" : "policy";
    return { at: point.at, step: () => ({ kind: "note", decision, moment: momentAt(state, point, why) }) };
  }
  const { flight } = state;
  if (flight)
    return { at: point.at, step: () => ({ kind: "discard", batch: flight.batch, reason: "replaced" }) };
  return {
    at: point.trigger === "request" ? point.at : prefetchAt(state, point),
    step(now) {
      // A prefetch comes before the draw, which waits for the moment itself.
      const moment = now < point.at ? undefined : momentAt(state, point);
      if (moment?.assigned === false) return { kind: "note", decision, moment };
      return {
        kind: "request",
        ...(moment && { moment }),
        trigger: point.trigger,
        ...(decision && decision.action !== "silence" && { action: decision.action, decision }),
        ...(now < point.at && { showAt: point.at }),
      };
    },
  };
}

function earlier(one: Plan | null, other: Plan): Plan {
  return one && one.at <= other.at ? one : other;
}

/** The next decision point, or before it a cue that a randomised condition has to let go. */
function planPoint(state: PolicyState): Plan | null {
  const { cue } = state;
  const barrier = cueBarrier(state);
  const point = nextPoint(state);
  const next = point && !(barrier && point === cue) ? planFor(state, point) : null;
  if (!cue || !barrier) return next;
  return earlier(next, { at: cue.at, step: () => ({ kind: "note", moment: momentAt(state, cue, barrier) }) });
}

/** The moment of a prefetch comes on time, whether or not the model has answered. */
function planDraw(state: PolicyState, { trigger, showAt: at, batch }: Flight): Plan {
  return {
    at,
    step() {
      const moment = momentAt(state, { trigger, at });
      return { kind: "note", moment: moment && { ...moment, batch } };
    },
  };
}

function plan(state: PolicyState): Plan | null {
  const { flight } = state;
  const reason = flight?.overtaken;
  if (reason) return { at: state.time, step: () => ({ kind: "discard", batch: flight.batch, reason }) };
  const next = flight?.undrawn ? earlier(planPoint(state), planDraw(state, flight)) : planPoint(state);
  if (!flight?.arrived || flight.undrawn) return next;
  const waits = flight.patient && flight.trigger !== "request";
  if (waits && obstacle(state)) return next;
  const at = waits
    ? Math.max(flight.showAt, state.typedAt + state.settings.idleSeconds * SECOND)
    : flight.showAt;
  if (next && next.at <= Math.max(at, state.time)) return next;
  return { at, step: () => ({ kind: "show", batch: flight.batch }) };
}

/** What to do now, or null if nothing. */
export function due(state: PolicyState, now: number): PolicyStep | null {
  const next = plan(state);
  // A clock that was set back must not hold up what is already due.
  const time = Math.max(now, state.time);
  return next && next.at <= time ? next.step(time) : null;
}

/** When `due` will next have a step if no event comes first; null if it never will. */
export function nextDue(state: PolicyState): number | null {
  return plan(state)?.at ?? null;
}

/** The events that record a step, in order. A request takes the batch id given. Showing is the host's to log. */
export function eventsFor(step: PolicyStep, batch: string): ClientEvent[] {
  switch (step.kind) {
    case "request": {
      const { kind: _kind, decision, moment, ...request } = step;
      return [
        ...(moment ? [{ type: "moment", ...moment, batch } as const] : []),
        { type: "batch_requested", batch, ...request },
        ...(decision ? [{ type: "decision", batch, ...decision } as const] : []),
      ];
    }
    case "discard":
      return [{ type: "batch_discarded", batch: step.batch, reason: step.reason }];
    case "note":
      return [
        ...(step.moment ? [{ type: "moment", ...step.moment } as const] : []),
        ...(step.decision ? [{ type: "decision", ...step.decision } as const] : []),
      ];
    case "show":
      return [];
  }
}
