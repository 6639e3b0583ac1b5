import type { Trigger } from "@/lib/definitions/events/types/assistant";
import { budgetFreeAt, cooldownEnd, nextPoint, obstacle } from "./points";
import { policyOf } from "./policies";
import { type PolicyState, SECOND } from "./state";

export interface Explanation {
  /** One sentence on what the policy is doing. */
  summary: string;
  details: string[];
}

const OCCASIONS: Record<Trigger, string> = {
  idle: "a pause",
  error: "an error",
  success: "a clean run",
  block: "a finished block",
  comment: "a comment",
  selection: "a selection",
  request: "a press of Suggest",
};

function secondsUntil(time: number, now: number): string {
  return `${Math.max(0, Math.ceil((time - now) / SECOND))} s`;
}

function summarise(state: PolicyState, now: number): string {
  const { flight } = state;
  if (flight) {
    const occasion = OCCASIONS[flight.trigger];
    if (flight.showAt <= now) return `Asking the model, after ${occasion}.`;
    return `Prefetching for ${occasion}, to show in ${secondsUntil(flight.showAt, now)}.`;
  }
  const point = nextPoint(state);
  if (!point) return obstacle(state) ?? "Waiting for a trigger.";
  const plan = state.settings.randomise ? "reach a moment" : policyOf(state).plan;
  return `Will ${plan} in ${secondsUntil(point.at, now)}, after ${OCCASIONS[point.trigger]}.`;
}

/** The policy's state in plain words, for the researcher. */
export function explain(state: PolicyState, now: number): Explanation {
  const { settings, lastDecision: last } = state;
  const details: string[] = [];
  if (settings.shadow) details.push("Shadow mode: batches are logged and not shown.");
  if (settings.randomise) details.push("Randomised: a draw at each moment decides whether it speaks.");
  if (cooldownEnd(state) > now)
    details.push(`The cooldown ends in ${secondsUntil(cooldownEnd(state), now)}.`);
  if (budgetFreeAt(state) > now)
    details.push(`The budget is spent for ${secondsUntil(budgetFreeAt(state), now)}.`);
  if (settings.backoff && state.unused > 1) details.push(`Backing off: ${state.unused} batches went unused.`);
  if (state.frequency !== "normal") details.push(`The participant asked for ${state.frequency}.`);
  if (last) {
    const weighed = `benefit ${last.benefit}, cost ${last.cost}`;
    details.push(
      `Last decision, after ${OCCASIONS[last.trigger]}: ${last.action} (${weighed}).`,
      ...last.reasons,
    );
  }
  return { summary: summarise(state, now), details };
}
