import { seededRandom } from "@/lib/base/shared/random";
import type { ClientEvent } from "@/lib/definitions/events/event";
import type { Unavailable } from "@/lib/definitions/events/types/moments";
import { flow, struggle } from "./activity";
import { cooldownEnd, obstacle } from "./points";
import type { Point, PolicyState } from "./state";

export type Moment = Omit<Extract<ClientEvent, { type: "moment" }>, "type">;

const round = (value: number): number => Math.round(value * 100) / 100;

/** It depends on nothing that the participant does, and the log has all that is needed to draw it again. */
export function drawFor(participant: string, attempt: string, number: number): number {
  return seededRandom(participant, "moment", attempt, number)();
}

/** The next moment, drawn unless the assistant is unavailable. Undefined where nothing is randomised. */
export function momentAt(
  state: PolicyState,
  { trigger, at }: Point,
  unavailable?: Unavailable,
): Moment | undefined {
  const { settings, activity } = state;
  if (!settings.randomise || trigger === "request") return;
  const before = {
    number: state.moments + 1,
    trigger,
    hadError: activity.error !== null,
    pauseMs: Math.max(0, Math.round(at - state.pauseFrom)),
    struggle: round(struggle(activity, at)),
    flow: round(flow(activity, at)),
  };
  if (unavailable) return { ...before, unavailable, probability: 0, assigned: false };
  const probability = settings.randomise.byTrigger[trigger] ?? settings.randomise.probability;
  const draw = drawFor(state.seed, state.attempt ?? "", before.number);
  return { ...before, probability, draw, assigned: draw < probability };
}

/** Why a randomised condition must let its waiting cue go. An error waits for other obstacles to pass. */
export function cueBarrier(state: PolicyState): Unavailable | undefined {
  const { cue, flight } = state;
  if (!state.settings.randomise || !state.open || !cue || cue.trigger === "request") return;
  if (state.paused) return "paused";
  // A silent moment would cancel the help that the participant asked for, and they would notice.
  if (flight?.trigger === "request") return "busy";
  if (cue.trigger === "error") return;
  if (!state.visible) return "hidden";
  if (cue.at < cooldownEnd(state)) return "cooldown";
  if (obstacle(state) || cue.at < state.pauseFrom || (flight && !flight.undrawn)) return "busy";
}
