import type { Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { isRepeat } from "./repeats";
import type { Decision, Point, PolicyState } from "./state";
import { explore, weigh } from "./weigh";

/**
 * What differs between timing policies. All of them observe events through `observe`, and get their moments from
 * `nextPoint`. They are synchronous and seeded, so they decide alike in the page, in bots and offline.
 */
export interface Policy {
  /** Whether and how to speak at a moment. Undefined means an ordinary batch, with no decision to log. */
  decide(state: PolicyState, point: Point): Decision | undefined;
  /** Whether a suggestion that has arrived is kept from the participant. */
  withholds(state: PolicyState, suggestion: Suggestion): boolean;
  /** What it does at a moment, in words for the researcher. */
  plan: string;
}

const POLICIES: Record<SuggestionSettings["policy"], Policy> = {
  timer: { decide: () => undefined, withholds: () => false, plan: "ask the model" },
  "situation-aware": {
    decide: (state, point) => explore(state, weigh(state, point)),
    withholds: isRepeat,
    plan: "decide whether to speak",
  },
};

export function policyOf({ settings }: PolicyState): Policy {
  return POLICIES[settings.policy];
}
