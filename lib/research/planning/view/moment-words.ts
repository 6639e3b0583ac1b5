import { counted } from "@/lib/base/shared/counted";
import type { Study } from "@/lib/definitions/study/schema/study";
import { ENOUGH_PARTICIPANTS } from "@/lib/research/analysis/moment-effects/estimate";
import { windowsOf } from "@/lib/research/analysis/moment-effects/settings";
import { ALPHA } from "@/lib/research/analysis/statistics/describe";
import { listed, whole } from "@/lib/research/analysis/view/format";
import { windowInWords } from "@/lib/research/analysis/view/moment-effects-section";
import { chancesIn } from "../moment-outcome";
import type { Power } from "../power";
import type { TrialAssumptions } from "../simulation";
import { bullets } from "./markdown";

const SOURCES = { given: "", pilot: " (from the pilot)", default: " (the default)" };

/** What a simulation of randomised moments assumed, and how it was tested. */
export function momentMethod(power: Power, trial: TrialAssumptions): string[] {
  const { assumptions, sources, pilot, simulations, seed, alpha } = power;
  const rounded = (value: number): number => Number(value.toPrecision(3));
  const moments = Object.entries(trial.moments).map(([trigger, count]) => `${rounded(count)} ${trigger}`);
  const size = pilot ? ` The pilot has ${counted(pilot.participants, "participant")}.` : "";
  return [
    `This assumes that a participant meets ${listed(moments)} moments on average${SOURCES[trial.momentsSource]}, and anything from half to one and a half times as many. The gain is normal, with a standard deviation of ${rounded(assumptions.sd ?? 0)} percentage points${SOURCES[sources.sd ?? "given"]}. The effect varies between people with a standard deviation of ${rounded(trial.effectSd)}${SOURCES[trial.effectSdSource]}.${size}`,
    `At each size, ${whole(simulations)} trials were simulated (seed ${seed}) with the study's own probabilities, and tested as in its report: weighted and centred least squares, two-sided at α = ${alpha}, with no correction for the number of triggers. A test counts only with at least ${ENOUGH_PARTICIPANTS} participants. Everybody completes the study, so recruit more to allow for dropouts and exclusions.`,
  ];
}

/** For the preregistration, as blocks of Markdown. */
export function momentBlocks(study: Study, isPrimary: boolean): string[] {
  const chances = chancesIn(study);
  if (chances.length === 0) return [];
  const rates = chances.map(
    ({ condition, trigger, probability }) => `${probability} at \`${trigger}\` moments in \`${condition}\``,
  );
  return [
    isPrimary ? "### Primary: randomised moments" : "### Randomised moments",
    bullets([
      `A seeded draw decides whether the assistant speaks, with a probability of ${listed(rates)}.`,
      `The outcomes are the score gained in ${windowInWords(windowsOf([], study))}, the time to the next keystroke, and any answer to the question asked at that moment.`,
      `Each effect is estimated by weighted and centred least squares, with the score before the moment as a control and the small-sample correction of R's MRTAnalysis. These tests are two-sided at α = ${ALPHA}, and are not corrected for their number.`,
      "Effects are reported overall, by trigger, by whether the last run had an error and by the time since the last interruption. [[Say which of these is your main test.]]",
      "A moment counts as it was assigned, whether or not anything appeared. A window that the task's end cuts short is kept, with the gain up to the final code.",
    ]),
  ];
}
