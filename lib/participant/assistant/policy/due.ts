import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Trigger } from "@/lib/definitions/events/types/assistant";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { budgetFreeAt, nextPoint, obstacle, prefetchAt } from "./points";
import { policyOf } from "./policies";
import { type Decision, type DiscardReason, type Point, type PolicyState, SECOND } from "./state";

/** One thing for the host to do. Once its events have been observed, the next may be due. */
export type PolicyStep =
  | { kind: "request"; trigger: Trigger; action?: Action; showAt?: number; decision?: Decision }
  | { kind: "discard"; batch: string; reason: DiscardReason }
  | { kind: "silence"; decision: Decision }
  | { kind: "show"; batch: string };

interface Plan {
  at: number;
  step(now: number): PolicyStep;
}

function decide(state: PolicyState, point: Point): Decision | undefined {
  const { trigger, at } = point;
  if (trigger !== "request" && at < budgetFreeAt(state)) {
    return { trigger, action: "silence", benefit: 0, cost: 0, reasons: ["Against: the budget is spent"] };
  }
  return policyOf(state).decide(state, point);
}

function planFor(state: PolicyState, point: Point): Plan {
  const decision = decide(state, point);
  if (decision?.action === "silence") return { at: point.at, step: () => ({ kind: "silence", decision }) };
  const { flight } = state;
  if (flight)
    return { at: point.at, step: () => ({ kind: "discard", batch: flight.batch, reason: "replaced" }) };
  return {
    at: point.trigger === "request" ? point.at : prefetchAt(state, point),
    step(now) {
      return {
        kind: "request",
        trigger: point.trigger,
        ...(decision && decision.action !== "silence" && { action: decision.action, decision }),
        ...(now < point.at && { showAt: point.at }),
      };
    },
  };
}

function plan(state: PolicyState): Plan | null {
  const { flight } = state;
  const reason = flight?.overtaken;
  if (reason) return { at: state.time, step: () => ({ kind: "discard", batch: flight.batch, reason }) };
  const point = nextPoint(state);
  const next = point && planFor(state, point);
  if (!flight?.arrived) return next;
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
      const { kind: _kind, decision, ...request } = step;
      const requested = { type: "batch_requested", batch, ...request } as const;
      return decision ? [requested, { type: "decision", batch, ...decision }] : [requested];
    }
    case "discard":
      return [{ type: "batch_discarded", batch: step.batch, reason: step.reason }];
    case "silence":
      return [{ type: "decision", ...step.decision }];
    case "show":
      return [];
  }
}
