import { pick, seededRandom } from "@/lib/base/shared/random";
import type { Action } from "@/lib/definitions/study/schema/suggestion";
import { flow, struggle } from "./activity";
import { welcome } from "./feedback";
import { type Decision, MINUTE, NEVER, type Point, type PolicyState, SECOND } from "./state";

/** One thing that speaks for or against interrupting. */
interface Factor {
  reason: string;
  value: number;
}

const STALL = { fromMs: 10 * SECOND, fullMs: 40 * SECOND };
/** This much changed code is as good as a new situation. */
const NEWS_CHARACTERS = 20;
const FREQUENCY_COST = { less: 0.15, normal: 0, more: -0.15 } as const;
const BOUNDARIES: Partial<Record<Point["trigger"], string>> = {
  block: "a block was just finished",
  comment: "a comment was just written",
  success: "the code just ran cleanly",
  selection: "some code is selected",
};

const share = (value: number): number => Math.min(1, Math.max(0, value));
const round = (value: number): number => Math.round(value * 100) / 100;
const total = (factors: Factor[]): number => factors.reduce((sum, factor) => sum + factor.value, 0);

function needs(
  { settings: { situation }, activity, pauseFrom }: PolicyState,
  { trigger, at }: Point,
): Factor[] {
  const repeats = activity.error?.repeats ?? 0;
  const stall = share((at - pauseFrom - STALL.fromMs) / (STALL.fullMs - STALL.fromMs));
  const boundary = BOUNDARIES[trigger];
  return [
    trigger === "error"
      ? { reason: "a run raised", value: situation.errorWeight }
      : {
          reason: "the last error is not known to be fixed",
          value: (share(repeats) * situation.errorWeight) / 4,
        },
    { reason: "the same error keeps coming back", value: share((repeats - 1) / 2) * situation.errorWeight },
    {
      reason: "much effort with little progress",
      value: struggle(activity, at) * situation.struggleWeight,
    },
    { reason: boundary ?? "", value: boundary ? situation.boundaryWeight : 0 },
    { reason: "a long pause", value: stall * situation.stallWeight },
  ];
}

function costs(state: PolicyState, { trigger, at }: Point): Factor[] {
  const { activity, settings } = state;
  const lately = (time: number | null | undefined): number =>
    share(1 - (at - (time ?? NEVER)) / (2 * MINUTE));
  const ignored = settings.situation.learning === "adaptive" ? Math.min(state.unused, 4) : 0;
  return [
    { reason: "any interruption", value: settings.situation.interruptionCost },
    { reason: "the work is flowing", value: trigger === "idle" ? 0.2 * flow(activity, at) : 0 },
    { reason: "the last interruption was recent", value: 0.2 * lately(state.interruptions.at(-1)) },
    { reason: "they are already using the chat", value: 0.1 * lately(activity.chattedAt) },
    { reason: "the code is running", value: state.run ? 0.2 : 0 },
    { reason: "recent suggestions went unused", value: 0.05 * ignored },
    { reason: `they asked for ${state.frequency}`, value: FREQUENCY_COST[state.frequency] },
  ];
}

/** How well each action suits the situation: draft where the aim is plain, ask where it is not. */
function fits({ activity }: PolicyState, { trigger, at }: Point): Record<Action, number> {
  const plainAim = trigger === "comment" || (trigger === "error" && (activity.error?.repeats ?? 0) > 1);
  if (plainAim) return { draft: 1, notify: 0.8, question: 0.6 };
  const unclearAim = trigger === "idle" || trigger === "selection" || struggle(activity, at) > 0.5;
  if (unclearAim && trigger !== "error") return { question: 1, notify: 0.8, draft: 0.6 };
  return { notify: 1, draft: 0.8, question: 0.6 };
}

function terms(label: string, factors: Factor[]): string[] {
  return factors
    .filter(({ value }) => round(value) !== 0)
    .map(({ reason, value }) => `${label}: ${reason} (${round(value)})`);
}

/** The situation-aware policy's decision. It depends on the point's moment, not on how late a timer fired. */
export function weigh(state: PolicyState, point: Point): Decision {
  const { actions, learning } = state.settings.situation;
  const { trigger } = point;
  const cards = learning === "adaptive" ? state.cards : [];
  const fit = fits(state, point);
  const best = actions
    .map((action) => ({ action, worth: fit[action] * welcome(cards, (card) => card.action === action) }))
    .reduce((a, b) => (b.worth > a.worth ? b : a));
  if (trigger === "request") {
    return { trigger, action: best.action, benefit: 1, cost: 0, reasons: ["For: the participant asked"] };
  }

  const news =
    trigger === "error" || trigger === "selection" ? 1 : share(state.activity.unseen / NEWS_CHARACTERS);
  const scales = [
    { reason: "little has changed since the assistant last looked", value: 0.4 + 0.6 * news },
    { reason: `how well ${best.action} suits the moment and this person`, value: Math.sqrt(best.worth) },
    {
      reason: "how they took help at such moments",
      value: Math.sqrt(welcome(cards, (card) => card.trigger === trigger)),
    },
  ].filter(({ value }) => round(value) !== 1);
  const gains = needs(state, point);
  const losses = costs(state, point);
  const benefit = round(scales.reduce((product, { value }) => product * value, total(gains)));
  const cost = round(Math.max(0, total(losses)));
  const reasons = [
    ...terms("For", gains),
    ...terms("Benefit scaled by", scales),
    ...terms("Against", losses),
  ];
  return { trigger, action: benefit > cost ? best.action : "silence", benefit, cost, reasons };
}

/** Now and then tries another action, since only what is shown can be learnt about. */
export function explore({ settings, seed, decisions }: PolicyState, decision: Decision): Decision {
  const { actions, exploration } = settings.situation;
  const others = actions.filter((action) => action !== decision.action);
  if (decision.action === "silence" || others.length === 0) return decision;
  const random = seededRandom(seed, "explore", decisions);
  if (random() >= exploration) return decision;
  const reasons = [...decision.reasons, `Exploring: another action than ${decision.action}`];
  return { ...decision, action: pick(others, random), reasons };
}
