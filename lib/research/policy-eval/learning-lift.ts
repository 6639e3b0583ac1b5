import type { ClientEvent } from "@/lib/definitions/events/event";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { conductOf, type ReplayOptions, replay } from "./replay";
import { covers, creditFor, score, type Tally, wantsHelp } from "./score";
import type { Reference, Trace } from "./trace";

/**
 * A stand-in for the participant until `until`: it accepts the help that a label asks for, opens help of
 * another kind, and ignores the rest. It never looks at a label that is yet to come.
 */
function simulatedFeedback({ labels }: Reference, until: number): ReplayOptions["show"] {
  return ({ batch, action = "notify" }, time) => {
    if (time >= until) return null;
    const card = { id: batch, type: action, title: batch, explanation: "", evidence: [], code: null, action };
    const label = labels.find((candidate) => wantsHelp(candidate) && covers(candidate, time));
    const shown: ClientEvent = { type: "batch_shown", batch, suggestions: [card] };
    if (!label) return [shown, { type: "suggestions_removed", suggestions: [batch], reason: "expired" }];
    if (creditFor(action, label.action) < 1)
      return [shown, { type: "suggestion_expanded", suggestion: batch }];
    return [shown, { type: "suggestion_accepted", suggestion: batch }];
  };
}

/** Gives feedback in the first half of a trace, and scores the second half's decision points. */
export function laterTally(
  settings: SuggestionSettings,
  { work, reference }: Trace,
  options: { learning: "adaptive" | "frozen"; latencyMs: number },
): Tally {
  const { learning, latencyMs } = options;
  const half = ((reference.reviewed[0]?.[0] ?? 0) + (reference.reviewed.at(-1)?.[1] ?? 0)) / 2;
  const situation = { ...settings.situation, learning };
  const events = replay({ ...settings, situation }, work, {
    latencyMs,
    show: simulatedFeedback(reference, half),
  });
  return score(conductOf(events), reference, half);
}
