import { stringify } from "yaml";
import { counted } from "@/lib/base/shared/counted";
import type { Estimate } from "@/lib/research/analysis/moment-effects/estimate";
import { table } from "@/lib/research/analysis/view/blocks";
import { NONE, range, signed, whole } from "@/lib/research/analysis/view/format";
import {
  ENOUGH_DATA,
  HOW_TO_SCORE,
  windowInWords,
} from "@/lib/research/analysis/view/moment-effects-section";
import { tableText, wrapped } from "@/lib/research/analysis/view/terminal";
import type { Doubt, LearnedPolicy } from "./learn-policy";

const DOUBTS: Record<Doubt, string> = {
  unscored: `Too many moments are not scored yet. ${HOW_TO_SCORE} Then export again.`,
  too_few: `Half of the participants give too little data on any trigger. ${ENOUGH_DATA}`,
  no_change:
    "No trigger's effect calls for a change. Keep the trial's settings, or recruit more participants.",
  not_confirmed:
    "The held-out participants do not confirm the rates below. Keep the trial's settings, or recruit more participants.",
};

export function learnedText(learned: LearnedPolicy): string {
  const { settings, triggers, participants, moments, warnings } = learned;
  const unscored =
    moments.unscored > 0
      ? `Not scored yet, and left out: ${whole(moments.unscored)} of ${counted(moments.randomised, "randomised moment")}.`
      : [];
  const rates = table({
    caption: "The effect of speaking on the score gained, in percentage points, with 95% intervals.",
    header: ["Trigger", "Moments", "Learning half", "Held-out half", "Trial's rate", "Rate tested"],
    rows: triggers.map(({ trigger, learning, heldOut, trialRate, rate }) => [
      trigger,
      whole(learning.n + heldOut.n),
      effectCell(learning),
      effectCell(heldOut),
      `${trialRate}`,
      `${rate}`,
    ]),
  });
  return [
    wrapped(headline(learned)),
    warnings
      .concat(unscored)
      .map((warning) => wrapped(`! ${warning}`))
      .join("\n"),
    participants.heldOut > 0 && tableText(rates),
    participants.heldOut > 0 &&
      wrapped(
        `The rates were chosen on ${counted(participants.learning, "participant")} and tested together on the other ${whole(participants.heldOut)}. ${valueInWords(learned)}`,
      ),
    settings && "Paste this under assistant.suggestions in the next study's condition:",
    settings && stringify({ randomise: settings }).trimEnd(),
    settings &&
      wrapped(
        "This is the near-term effect under the trial's own rates. People may tire of an assistant that speaks more often, so test the new rates too.",
      ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function headline({ verdict, doubt }: LearnedPolicy): string {
  if (doubt) return `The data cannot tell whether other rates would do better. ${DOUBTS[doubt]}`;
  return verdict === "better"
    ? "New rates did better than the trial's for the held-out participants."
    : "The rates tested did worse than the trial's for the held-out participants. Keep the trial's settings.";
}

function effectCell({ estimate, interval, sparse }: Estimate): string {
  if (estimate === null) return NONE;
  return `${signed(estimate)} (${sparse ? "too little data" : range(interval)})`;
}

function valueInWords({ value: { overTrial, overSilence }, windowSeconds, minGain }: LearnedPolicy): string {
  const against = (value: Estimate | null, what: string): string | [] =>
    value?.interval && value.estimate !== null && !value.sparse
      ? `${signed(value.estimate, 2)} percentage points against ${what} (95% CI ${range(value.interval, 1, 2)})`
      : [];
  const values = [against(overTrial, "the trial's rates"), against(overSilence, "silence")].flat();
  if (values.length === 0) return "";
  const cost =
    minGain > 0 ? ` This counts a cost of ${counted(minGain, "point")} for each interruption.` : "";
  return `Their value is the score that an average moment gains in ${windowInWords(windowSeconds)}: ${values.join(", and ")}.${cost}`;
}
