import { average, sum } from "@/lib/base/shared/arithmetic";
import { AppError } from "@/lib/base/shared/errors";
import { groupBy } from "@/lib/base/shared/group-by";
import { prepareAnalysis } from "@/lib/research/analysis/comparisons/analyse";
import type { Dataset } from "@/lib/research/analysis/data/dataset";
import { estimateEffect } from "@/lib/research/analysis/moment-effects/estimate";
import { byParticipant, selectMoments } from "@/lib/research/analysis/moment-effects/select";
import { known } from "@/lib/research/analysis/statistics/describe";
import { LEAST_PEOPLE, type PilotEstimates } from "./pilot";

export interface MomentPilot extends PilotEstimates {
  /** For a participant, by trigger. */
  moments: Record<string, number>;
}

export function estimateFromMomentPilot(dataset: Dataset, triggers: string[]): MomentPilot {
  const { randomised, explanations } = selectMoments(prepareAnalysis(dataset).sample);
  const scored = randomised.filter((row) => row.score_gain !== null);
  const { length } = byParticipant(scored);
  if (length < LEAST_PEOPLE) {
    const why = [...explanations, ...dataset.problems.filter((text) => text.startsWith("moments.csv"))];
    const count = `The pilot needs scored moments from at least ${LEAST_PEOPLE} participants, and has them from ${length}.`;
    throw new AppError("invalid", why[0] ?? count);
  }
  const participants = byParticipant(randomised).length;
  const ofTrigger = groupBy(randomised, (row): string => row.trigger);
  const cells = [...groupBy(scored, (row) => `${row.trigger} ${row.assigned}`).values()];
  const squares = cells.map((rows) => {
    const gains = known(rows.map((row) => row.score_gain));
    const mean = average(gains);
    return sum(gains.map((gain) => (gain - mean) ** 2));
  });
  const sd = Math.sqrt(sum(squares) / (scored.length - cells.length));
  const effects = triggers.flatMap((trigger) => {
    const { estimate } = estimateEffect(ofTrigger.get(trigger) ?? [], "score_gain");
    return estimate === null ? [] : [[trigger, estimate] as const];
  });
  return {
    participants,
    artificial: (dataset.tables.attempts ?? []).some(({ mode }) => mode === "bot" || mode === "preview"),
    effects: Object.fromEntries(effects),
    sd: sd > 1e-6 ? sd : null,
    ...{ mean: null, correlation: null, pretestCorrelation: null },
    moments: Object.fromEntries(triggers.map((id) => [id, (ofTrigger.get(id)?.length ?? 0) / participants])),
  };
}
