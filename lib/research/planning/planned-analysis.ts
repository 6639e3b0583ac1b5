import { sum } from "@/lib/base/shared/arithmetic";
import { seededRandom } from "@/lib/base/shared/random";
import type { Study } from "@/lib/definitions/study/schema/study";
import { type Analysis, prepareAnalysis } from "@/lib/research/analysis/comparisons/analyse";
import {
  type Comparison,
  compareOutcomes,
  type OutcomeSummary,
} from "@/lib/research/analysis/comparisons/compare";
import { levelSeries } from "@/lib/research/analysis/view/findings";
import { momentOutcome } from "./moment-outcome";
import { plannedDataset } from "./planned-dataset";
import type { PlannableOutcome } from "./request";

/** What the report will compare, and how, once enough people have completed the study. */
export interface PlannedAnalysis {
  study: Study;
  analysis: Analysis;
  outcomes: OutcomeSummary[];
  /** Their figures mean nothing. */
  comparisons: Comparison[];
}

export function planAnalysis(study: Study): PlannedAnalysis {
  // Enough for every arm to have each of its orders, so that nothing is confounded by chance.
  const participants = Math.min(600, Math.max(48, 12 * blockSize(study)));
  const analysis = prepareAnalysis(plannedDataset(study, participants, seededRandom("plan", study.seed)));
  return { study, analysis, ...compareOutcomes(analysis.listed, analysis.declared) };
}

/** The fewest participants who can be split between the arms exactly by their weights. */
export function blockSize({ arms }: Study): number {
  const weights = Object.values(arms).map(({ weight }) => weight);
  let unit = Math.min(...weights);
  while (weights.some((weight) => weight % unit !== 0)) unit--;
  return sum(weights) / unit;
}

export function plannableOutcomes(planned: PlannedAnalysis): PlannableOutcome[] {
  return [...comparedOutcomes(planned), ...momentOutcome(planned.study)];
}

/** The outcomes that have a comparison which is not confounded, the primary ones first. */
function comparedOutcomes({ analysis, outcomes, comparisons }: PlannedAnalysis): PlannableOutcome[] {
  return outcomes.flatMap((outcome) => {
    const { id, label, family, kind, unit, range, groups } = outcome;
    const own = comparisons.filter((row) => row.outcome === id && !row.confounded);
    const [first] = own;
    if (!first) return [];
    const named = (level: string): PlannableOutcome["against"] => ({
      id: level,
      ...levelSeries(analysis.sample.design, outcome, level),
    });
    const { observations = [] } = analysis.listed.find((entry) => entry.outcome.id === id)?.outcome ?? {};
    const repeated = groups.some(({ n, observations }) => observations > n);
    return {
      ...{ id, label, family, kind, unit, range },
      against: named(first.against),
      levels: own.map(({ level }) => named(level)),
      repeated: repeated || own.some(({ design }) => design === "within"),
      pretested:
        kind !== "time" &&
        kind !== "count" &&
        own.some(({ design }) => design === "between") &&
        observations.some(({ pretest }) => pretest !== null),
      familySize:
        family === "exploratory"
          ? 1
          : comparisons.filter((row) => row.family === family && !row.confounded).length,
    };
  });
}
