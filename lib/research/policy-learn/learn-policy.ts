import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";
import { DEFAULT_WINDOW_SECONDS, type RandomiseSettings } from "@/lib/definitions/study/schema/randomise";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { prepareAnalysis } from "@/lib/research/analysis/comparisons/analyse";
import type { Dataset } from "@/lib/research/analysis/data/dataset";
import { dataSummary } from "@/lib/research/analysis/measures/participants";
import { warnings } from "@/lib/research/analysis/measures/warnings";
import { direction, type Estimate, estimateEffect } from "@/lib/research/analysis/moment-effects/estimate";
import { splitBy } from "@/lib/research/analysis/moment-effects/moderators";
import { byParticipant, type Moment, selectMoments } from "@/lib/research/analysis/moment-effects/select";
import { randomisingConditions, windowsOf } from "@/lib/research/analysis/moment-effects/settings";
import { distinct, known } from "@/lib/research/analysis/statistics/describe";
import { type Choice, chooseRate, trialRate } from "./choose-rates";
import { heldOutValue, splitParticipants } from "./held-out-value";

/** Which moments are scored first may depend on what happened in them, so many missing could bias the choice. */
const MOST_UNSCORED = 0.05;

export interface TriggerProposal {
  trigger: string;
  /** On score_gain, in each half. Only the first decides the rate. */
  learning: Estimate;
  heldOut: Estimate;
  choice: Choice;
  trialRate: number;
  rate: number;
}

export type Doubt = "unscored" | "too_few" | "no_change" | "not_confirmed";

/** What `interject policy learn --json` prints. */
export interface LearnedPolicy {
  /** How the proposed rates compare with the trial's, for the held-out participants. */
  verdict: "better" | "worse" | "cannot_tell";
  doubt: Doubt | null;
  /** For `assistant.suggestions.randomise`. Null unless the verdict is `better`. */
  settings: RandomiseSettings | null;
  /** Percentage points of score for each randomised moment. `overTrial` is null if no rate changes. */
  value: { overTrial: Estimate | null; overSilence: Estimate };
  triggers: TriggerProposal[];
  minGain: number;
  windowSeconds: number[];
  participants: { learning: number; heldOut: number };
  moments: { randomised: number; unscored: number };
  warnings: string[];
}

export interface LearnOptions {
  condition?: string;
  /** The least gain, in percentage points, that is worth an interruption. */
  minGain?: number;
}

/** Chooses a rate for each trigger on half of the participants, and tests that choice on the other half. */
export function learnPolicy(dataset: Dataset, { condition, minGain = 0 }: LearnOptions = {}): LearnedPolicy {
  const { sample, declared } = prepareAnalysis(dataset);
  if (!dataset.tables.moments) {
    const unread = dataset.problems.find((problem) => problem.startsWith("moments.csv"));
    refuse(unread?.replace(" The report leaves that table out.", "") ?? `There is no moments.csv. ${NEEDS}`);
  }
  const selected = selectMoments(sample);
  if (selected.explanations.length > 0) refuse(selected.explanations.join(" "));
  const conditions = distinct(known(selected.randomised.map((row) => row.condition)));
  const chosen = conditions.find((id) => id.toLowerCase() === condition?.toLowerCase());
  if (condition !== undefined && !chosen)
    refuse(`No moment was randomised in a condition "${condition}".${didYouMean(condition, conditions)}`);
  const inScope = (row: Moment): boolean => !chosen || row.condition === chosen;
  const randomised = selected.randomised.filter(inScope);
  if (randomised.length === 0) refuse(`No moment was randomised. ${NEEDS}`);

  const scored = randomised.filter((row) => row.score_gain !== null);
  const halves = splitParticipants(scored);
  const triggers = splitBy(selected.available.filter(inScope), "trigger").map(({ level, moments }) => {
    const isOwn = (row: Moment): boolean => row.trigger === level;
    const learning = estimateEffect(halves.learning.filter(isOwn), "score_gain");
    const heldOut = estimateEffect(halves.heldOut.filter(isOwn), "score_gain");
    const rate = trialRate(moments);
    return { trigger: level, learning, heldOut, trialRate: rate, ...chooseRate(learning, rate, minGain) };
  });
  const changed = new Map(
    triggers.filter(({ choice }) => choice !== "unchanged").map(({ trigger, rate }) => [trigger, rate]),
  );
  const rateAt = (row: Moment): number => changed.get(row.trigger) ?? row.probability;
  const overTrial =
    changed.size > 0 ? heldOutValue(halves, (row) => rateAt(row) - row.probability, minGain) : null;
  const unscored = randomised.length - scored.length;
  const doubt = unscored > MOST_UNSCORED * randomised.length ? "unscored" : doubtAbout(triggers, overTrial);
  const verdict = doubt || !overTrial ? "cannot_tell" : direction(overTrial) > 0 ? "better" : "worse";
  const windowSeconds = windowsOf(randomised, dataset.study);
  const studied = randomisingConditions(dataset.study).find(
    (own) => own.condition === (chosen ?? conditions[0]),
  );
  const usual = studied?.randomise.probability ?? trialRate(randomised);
  return {
    verdict,
    doubt,
    settings: verdict === "better" ? settingsOf(triggers, usual, windowSeconds) : null,
    value: { overTrial, overSilence: heldOutValue(halves, rateAt, minGain) },
    ...{ triggers, minGain, windowSeconds },
    participants: {
      learning: byParticipant(halves.learning).length,
      heldOut: byParticipant(halves.heldOut).length,
    },
    moments: { randomised: randomised.length, unscored },
    warnings: [
      ...warnings(sample, dataSummary(sample), declared),
      ...(!chosen && conditions.length > 1
        ? [`This combines the conditions ${conditions.join(", ")}. Choose one with --condition.`]
        : []),
      ...triggers.flatMap(({ trigger }) =>
        isTrigger(trigger) ? [] : `A study file has no trigger "${trigger}", so the settings leave it out.`,
      ),
    ],
  };
}

const NEEDS = "This needs the export of a study that sets assistant.suggestions.randomise.";

function doubtAbout(triggers: TriggerProposal[], overTrial: Estimate | null): Doubt | null {
  if (overTrial?.sparse || triggers.every(({ learning }) => learning.sparse)) return "too_few";
  if (!overTrial) return "no_change";
  return direction(overTrial) === 0 ? "not_confirmed" : null;
}

/** `probability` is left to any trigger that the trial never met. */
function settingsOf(
  triggers: TriggerProposal[],
  probability: number,
  windowSeconds: number[],
): RandomiseSettings {
  return {
    probability,
    byTrigger: Object.fromEntries(
      triggers.filter(({ trigger }) => isTrigger(trigger)).map(({ trigger, rate }) => [trigger, rate]),
    ),
    windowSeconds: windowSeconds.at(-1) ?? DEFAULT_WINDOW_SECONDS,
  };
}

function isTrigger(name: string): boolean {
  return TRIGGERS.some((trigger) => trigger === name);
}

function refuse(message: string): never {
  throw new AppError("invalid", message);
}
