import type { Explained, LeftOut, Sample } from "../data/sample";
import { countOf, distinct, type Share, shareOf } from "../statistics/describe";
import { type Estimate, estimateEffect, MOMENT_OUTCOMES, type MomentOutcome } from "./estimate";
import { MODERATORS, type Moderator, splitBy } from "./moderators";
import { type Moment, selectMoments } from "./select";
import { randomisingConditions, windowsOf } from "./settings";

export interface MomentEffect extends Estimate {
  outcome: MomentOutcome;
  /** Both are null for the overall effect. */
  moderator: Moderator | null;
  level: string | null;
}

/** All of it is empty for a study that does not randomise moments. */
export interface MomentEffects extends Explained {
  effects: MomentEffect[];
  /** Randomised moments, and the people who had any. */
  n: number;
  participants: number;
  leftOut: LeftOut[];
  /** Randomised moments with no score_gain so far. */
  unscored: number;
  /** Those whose window the attempt's end cut short. They count like any other. */
  cut: number;
  windowSeconds: number[];
  /** Of the questions asked, those that were answered. A difference between the two can bias that effect. */
  answered: { spoken: Share; silent: Share };
}

export function momentEffects(sample: Sample): MomentEffects {
  const { randomised, leftOut, explanations } = selectMoments(sample);
  const situations = [
    { moderator: null, level: null, moments: randomised },
    ...MODERATORS.flatMap((moderator) => {
      const levels = splitBy(randomised, moderator);
      return levels.length > 1 ? levels.map((level) => ({ moderator, ...level })) : [];
    }),
  ];
  const measured = MOMENT_OUTCOMES.filter((outcome) => randomised.some((row) => row[outcome] !== null));
  const answered = (assigned: boolean): Share =>
    shareOf(
      randomised.filter((row) => row.asked && row.assigned === assigned),
      (row) => row.answer !== null,
    );
  return {
    effects: measured.flatMap((outcome) =>
      situations.map(({ moments, ...situation }) => ({
        outcome,
        ...situation,
        ...estimateEffect(moments, outcome),
      })),
    ),
    n: randomised.length,
    participants: distinct(randomised.map((row) => row.participant_id)).length,
    leftOut,
    unscored: countOf(randomised, (row) => row.score_gain === null),
    cut: countOf(randomised, (row) => row.window_cut),
    windowSeconds: windowsOf(randomised, sample.study),
    answered: { spoken: answered(true), silent: answered(false) },
    explanations: explanations.length > 0 ? explanations : whyNone(sample, randomised, leftOut),
  };
}

function whyNone({ study, tables }: Sample, randomised: Moment[], leftOut: LeftOut[]): string[] {
  const isUsed = study ? randomisingConditions(study).length > 0 : leftOut.length > 0;
  if (randomised.length > 0 || !isUsed) return [];
  return [tables.moments ? "There are no randomised moments so far." : "This needs moments.csv."];
}
