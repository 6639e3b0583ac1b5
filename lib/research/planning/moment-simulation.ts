import { sum } from "@/lib/base/shared/arithmetic";
import { AppError } from "@/lib/base/shared/errors";
import type { Dataset } from "@/lib/research/analysis/data/dataset";
import { ENOUGH_PARTICIPANTS } from "@/lib/research/analysis/moment-effects/estimate";
import { countOf } from "@/lib/research/analysis/statistics/describe";
import { settleAssumptions } from "./assumptions";
import { drawMomentTests, type MomentScenario } from "./draw-moment-tests";
import { chancesIn } from "./moment-outcome";
import { estimateFromMomentPilot } from "./moment-pilot";
import { blockSize, type PlannedAnalysis } from "./planned-analysis";
import { ALL_MOMENTS, DEFAULT_EFFECT_SD_SHARE, type PlannableOutcome, type PowerRequest } from "./request";
import type { Simulation } from "./simulation";

export function momentSimulation(
  planned: PlannedAnalysis,
  outcome: PlannableOutcome,
  request: PowerRequest,
  data?: Dataset,
): Simulation {
  const levels = outcome.levels.filter(({ id }) => id !== ALL_MOMENTS);
  const ids = levels.map(({ id }) => id);
  const pilot = data && estimateFromMomentPilot(data, ids);
  const { assumptions, sources } = settleAssumptions({ ...outcome, levels }, request, pilot);
  const moments = momentsOf(ids, request.moments ?? pilot?.moments);
  const sd = assumptions.sd ?? 0;
  const effectSd = request.effectSd ?? DEFAULT_EFFECT_SD_SHARE * sd;
  const triggers = ids.map((id) => ({ id, effect: assumptions.effects[id] ?? 0, moments: moments[id] ?? 0 }));
  const block = blockOf(planned, ids);
  const taking = countOf(block, (chances) => chances.flat().length > 0) / block.length;
  if (taking === 0) refuse("Moments are randomised only in practice, which the report leaves out.");
  const total = sum(Object.values(moments));
  const overall = sum(triggers.map((trigger) => trigger.effect * trigger.moments)) / total;
  const effects = {
    ...(ids.length > 1 && { [ALL_MOMENTS]: Number(overall.toFixed(2)) || 0 }),
    ...assumptions.effects,
  };
  return {
    assumptions: { ...assumptions, effects },
    sources,
    pilot,
    trial: {
      ...{ moments, momentsSource: request.moments === undefined ? "pilot" : "given" },
      ...{ effectSd, effectSdSource: request.effectSd === undefined ? "default" : "given" },
    },
    // Effects that cancel would otherwise call for a huge study, and hide the triggers' own curves.
    sizedBy: assumptions.effects,
    fewest: ENOUGH_PARTICIPANTS / taking,
    costEach: Math.max(ids.length, total * taking),
    draws: (participants, random) => drawMomentTests({ block, triggers, sd, effectSd }, participants, random),
  };
}

function momentsOf(triggers: string[], given: PowerRequest["moments"]): Record<string, number> {
  if (given === undefined) refuse("Give the number of moments that a participant meets, or use pilot data.");
  if (typeof given === "number")
    return Object.fromEntries(triggers.map((id) => [id, given / triggers.length]));
  const named = Object.keys(given);
  if (named.length !== triggers.length || !triggers.every((id) => named.includes(id)))
    refuse(`Give the number of moments for each trigger that is randomised: ${triggers.join(", ")}.`);
  if (sum(Object.values(given)) === 0)
    refuse(`There are no moments of ${triggers.join(" or ")} to simulate.`);
  return given;
}

/** The arms in proportion to their weights, each with the conditions that it has outside practice. */
function blockOf({ study, analysis }: PlannedAnalysis, triggers: string[]): MomentScenario["block"] {
  const chances = chancesIn(study);
  const arms = Object.entries(study.arms);
  const unit = sum(arms.map(([, { weight }]) => weight)) / blockSize(study);
  return arms.flatMap(([arm, { weight }]) => {
    const had = new Set(analysis.sample.attempts.flatMap((row) => (row.arm === arm ? row.condition : [])));
    const own = triggers.map((id) =>
      chances.flatMap(({ condition, trigger, probability }) =>
        trigger === id && had.has(condition) ? probability : [],
      ),
    );
    return Array.from({ length: weight / unit }, () => own);
  });
}

function refuse(message: string): never {
  throw new AppError("invalid", message);
}
