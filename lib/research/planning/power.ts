import { qnorm } from "lib-r-math.js";
import { average, sum } from "@/lib/base/shared/arithmetic";
import { AppError } from "@/lib/base/shared/errors";
import { seededRandom } from "@/lib/base/shared/random";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { Dataset } from "@/lib/research/analysis/data/dataset";
import { ALPHA, distinct, known, wilsonInterval } from "@/lib/research/analysis/statistics/describe";
import { holm } from "@/lib/research/analysis/statistics/holm";
import { type Assumptions, chooseOutcome, type Sources } from "./assumptions";
import type { Tests } from "./draw-tests";
import { momentSimulation } from "./moment-simulation";
import { blockSize, type PlannedAnalysis } from "./planned-analysis";
import { type PlannableOutcome, POWER_LIMITS, type PowerRequest } from "./request";
import { comparisonSimulation, type Simulation, type TrialAssumptions } from "./simulation";

const USUAL_SIMULATIONS = 2000;
const FEWEST_SIMULATIONS = 200;
const LARGEST_BLOCK = 20;
/** In values drawn. The usual number of simulations is lowered to fit the first, and more than the second is refused. */
const WORK = { usual: 2e7, most: 3e8 };

export interface Curve {
  level: string;
  /** `interval` is the 95% interval of the simulation's own error. */
  points: { participants: number; power: number; interval: [number, number] }[];
  /** The participants who give the target power. Null unless the points are on both sides of it. */
  needed: number | null;
  /** What `needed` would be at each end of the points' intervals. */
  neededRange: [number | null, number | null];
}

/** What `interject power --json` prints. Participants are counted over all arms, and complete the study. */
export interface Power {
  study: string;
  outcome: PlannableOutcome;
  assumptions: Assumptions;
  sources: Sources;
  trial?: TrialAssumptions;
  pilot: { participants: number; artificial: boolean } | null;
  alpha: number;
  target: number;
  simulations: number;
  seed: number;
  curves: Curve[];
}

interface Options {
  pilot?: Dataset;
  /** Awaited between batches, so that the caller can pause or stop the work. */
  onProgress?(done: number, total: number): Promise<void> | void;
}

/** How often the report would find the assumed effect, at each number of participants. */
export async function simulatePower(
  planned: PlannedAnalysis,
  request: PowerRequest,
  { pilot: data, onProgress }: Options = {},
): Promise<Power> {
  const { study } = planned;
  const { target, seed } = request;
  const outcome = chooseOutcome(planned, request.outcome ?? (request.moments ? "score_gain" : undefined));
  const prepare = outcome.kind === "moment" ? momentSimulation : comparisonSimulation;
  const simulation = prepare(planned, outcome, request, data);
  const { assumptions, sources, pilot, trial, costEach } = simulation;
  const sizes = distinct(
    request.participants ??
      affordable(usualSizes(simulation, roundingFor(study), outcome, request), costEach),
  ).sort((a, b) => a - b);
  const simulations = simulationsFor(sum(sizes) * costEach, request);

  const found = outcome.levels.map(() => sizes.map(() => 0));
  let done = 0;
  for (const [place, size] of sizes.entries()) {
    const random = seededRandom("power", seed, size);
    // Assigning is slow, and the larger the study the less one assignment differs from another.
    const batch = Math.ceil(simulations / Math.min(40, Math.ceil(1000 / size)));
    let draw = (): Tests => [];
    for (let run = 0; run < simulations; run++) {
      if (run % batch === 0) draw = simulation.draws(size, random);
      significant(outcome, draw()).forEach((isFound, level) => {
        const counts = found[level] ?? [];
        counts[place] = (counts[place] ?? 0) + Number(isFound);
      });
      done += size;
      if (run % 50 === 0) await onProgress?.(done, simulations * sum(sizes));
    }
  }

  const curves = outcome.levels.map(({ id: level }, index): Curve => {
    const points = sizes.map((participants, place) => {
      const count = found[index]?.[place] ?? 0;
      const power = count / simulations;
      return {
        participants,
        power,
        interval: wilsonInterval({ count, n: simulations, share: power }) ?? ([0, 1] as [number, number]),
      };
    });
    const needed = (end?: 0 | 1): number | null =>
      neededFor(
        points.map((point) => ({ ...point, power: end === undefined ? point.power : point.interval[end] })),
        target,
        roundingFor(study),
      );
    return { level, points, needed: needed(), neededRange: [needed(1), needed(0)] };
  });
  return {
    ...{ study: study.id, outcome, assumptions, sources, ...(trial && { trial }) },
    pilot: pilot ? { participants: pilot.participants, artificial: pilot.artificial } : null,
    ...{ alpha: ALPHA, target, simulations, seed, curves },
  };
}

/** The other outcomes of the family are taken to show nothing, which is the worst case for Holm's correction. */
function significant({ levels, family, familySize }: PlannableOutcome, tests: Tests): boolean[] {
  const own = levels.map(({ id }) => tests.find(({ level }) => level === id)?.p ?? 1);
  const adjusted = family === "exploratory" ? own : holm([...own, ...Array(familySize - own.length).fill(1)]);
  return own.map((_, index) => (adjusted[index] ?? 1) < ALPHA);
}

/** Whole blocks, unless weights such as 33, 33 and 34 would make the answer coarse. */
function roundingFor(study: Study): number {
  const block = blockSize(study);
  return block > LARGEST_BLOCK ? 1 : block;
}

/** Every other size, if even the fewest simulations of them all would take long. */
function affordable(sizes: number[], costEach: number): number[] {
  const isSlow = sum(sizes) * costEach * FEWEST_SIMULATIONS > WORK.usual;
  return isSlow && sizes.length > 4 ? sizes.filter((_, index) => index % 2 === 0) : sizes;
}

function simulationsFor(workEach: number, { simulations }: PowerRequest): number {
  const fitting = 100 * Math.floor(WORK.usual / workEach / 100);
  const chosen = simulations ?? Math.max(FEWEST_SIMULATIONS, Math.min(USUAL_SIMULATIONS, fitting));
  if (chosen * workEach > WORK.most)
    throw new AppError("too_large", "That would take too long. Ask for fewer simulations or participants.");
  return chosen;
}

/** Up to eight evenly spaced sizes around a rough answer, which comes from a few studies of one size. */
function usualSizes(
  { draws, sizedBy, fewest = 0 }: Simulation,
  block: number,
  outcome: PlannableOutcome,
  { target, seed }: PowerRequest,
): number[] {
  const trial = Math.min(600, block * Math.ceil(96 / block));
  const draw = draws(trial, seededRandom("sizes", seed));
  const tests = Array.from({ length: 60 }, draw).flat();
  const distance = qnorm(1 - ALPHA / 2 / outcome.familySize) + qnorm(target);
  const guesses = outcome.levels.flatMap(({ id }) => {
    const effect = sizedBy[id];
    const own = tests.filter(({ level, se }) => level === id && se !== null);
    if (!effect || own.length === 0) return [];
    // Time limits shrink a difference in time, so that is measured and not assumed.
    const size = outcome.kind === "time" ? average(known(own.map(({ estimate }) => estimate))) : effect;
    return trial * ((distance * average(known(own.map(({ se }) => se)))) / size) ** 2;
  });
  // Small studies need a few more than the normal approximation says.
  const most = guesses.length > 0 ? 1.5 * Math.max(fewest, ...guesses) + 8 : 160;
  const widest = Math.max(1, Math.floor(POWER_LIMITS.participants / 8 / block));
  const step = block * Math.min(widest, Math.ceil(most / 8 / block));
  const sizes = Array.from({ length: 8 }, (_, index) => step * (index + 1));
  return sizes.filter((size) => size >= 4 && size <= POWER_LIMITS.participants);
}

/** Interpolated on the scales where a power curve is nearly straight, and rounded up to fill every arm. */
function neededFor(points: Curve["points"], target: number, block: number): number | null {
  const last = points.findLastIndex(({ power }) => power < target);
  const [below, above] = [points[last], points[last + 1]];
  if (!below || !above) return null;
  const probit = (power: number): number => qnorm(Math.min(0.999, Math.max(0.001, power)));
  const part = (probit(target) - probit(below.power)) / (probit(above.power) - probit(below.power));
  const [low, high] = [Math.sqrt(below.participants), Math.sqrt(above.participants)];
  return block * Math.ceil((low + part * (high - low)) ** 2 / block - 1e-9);
}
