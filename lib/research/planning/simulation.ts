import { sum } from "@/lib/base/shared/arithmetic";
import type { Random } from "@/lib/base/shared/random";
import type { Dataset } from "@/lib/research/analysis/data/dataset";
import { type Assumptions, type Sources, settleAssumptions } from "./assumptions";
import { drawTests, type Tests } from "./draw-tests";
import { estimateFromPilot, type PilotEstimates } from "./pilot";
import type { PlannedAnalysis } from "./planned-analysis";
import type { PlannableOutcome, PowerRequest } from "./request";

/** A time costs as much as this many other values, since each simulated study needs its own curves and model. */
const TIME_COST = 15;

/** What only a trial with randomised moments assumes. */
export interface TrialAssumptions {
  /** By trigger, for a participant who has a condition that randomises it. */
  moments: Record<string, number>;
  momentsSource: "given" | "pilot";
  /** Of the effect, between participants. */
  effectSd: number;
  effectSdSource: "given" | "default";
}

/** How one outcome's studies are drawn. */
export interface Simulation {
  assumptions: Assumptions;
  sources: Sources;
  pilot?: PilotEstimates;
  trial?: TrialAssumptions;
  /** The effects that the usual sizes are chosen for, and a size that they must reach. */
  sizedBy: Assumptions["effects"];
  fewest?: number;
  /** In values drawn for a participant. */
  costEach: number;
  draws(participants: number, random: Random): () => Tests;
}

/** For an outcome that is compared between conditions or arms. */
export function comparisonSimulation(
  planned: PlannedAnalysis,
  outcome: PlannableOutcome,
  request: PowerRequest,
  data?: Dataset,
): Simulation {
  const pilot = data && estimateFromPilot(data, outcome);
  const { assumptions, sources } = settleAssumptions(outcome, request, pilot);
  const groups = planned.outcomes.find(({ id }) => id === outcome.id)?.groups ?? [];
  const levels = groups.map(({ level }) => level);
  const scenario = { study: planned.study, outcome: outcome.id, levels, assumptions };
  const valuesEach = sum(groups.map(({ observations }) => observations)) / planned.analysis.sample.armOf.size;
  return {
    ...{ assumptions, sources, pilot, sizedBy: assumptions.effects },
    costEach: valuesEach * (outcome.kind === "time" ? TIME_COST : 1),
    draws: (participants, random) => drawTests(scenario, participants, random),
  };
}
