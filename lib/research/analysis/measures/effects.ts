import { labelIn } from "../data/design";
import type { Explained, Sample } from "../data/sample";
import { distinct } from "../statistics/describe";
import { type Coefficient, fitLinearModel, indicators } from "../statistics/linear-model";

/** With fewer participants than this in a condition, CR1 is known to run small. */
const FEW_PARTICIPANTS = 10;

/** In percentage points over the baseline. */
export type Effect = { condition: string } & Coefficient;

export interface Scored {
  participant_id: string;
  condition: string;
  score: number;
}

export interface EffectsModel extends Explained {
  n: number;
  participants: number;
  effects: Effect[];
}

interface Options<Item, Level> {
  /** The other fixed effect. Its first level is its reference. */
  factor: { name: string; levels: Level[]; of: (row: Item) => Level };
  within?: boolean;
}

/** Fits score ~ condition + factor, and puts into words whatever the rows cannot tell. */
export function estimateEffects<Item extends Scored, Level>(
  { design, attempts }: Sample,
  rows: Item[],
  { factor, within = false }: Options<Item, Level>,
): EffectsModel & { factorEffects: (Coefficient | null)[] } {
  const label = (id: string): string => labelIn(design.conditions, id);
  const peopleIn = (id: string): number =>
    distinct(rows.filter((row) => row.condition === id).map((row) => row.participant_id)).length;
  const size = { n: rows.length, participants: distinct(rows.map((row) => row.participant_id)).length };
  const none = { ...size, effects: [], factorEffects: [] };
  if (rows.length === 0) return { ...none, explanations: ["There are no scores to compare yet."] };

  const others = design.conditions.map(({ id }) => id).filter((id) => id !== design.baseline);
  const compared = others.filter((id) => peopleIn(id) > 0);
  const levels = factor.levels.slice(1);
  const { coefficients } = fitLinearModel(
    rows.map((row) => ({
      outcome: row.score,
      terms: [...indicators(compared, row.condition), ...indicators(levels, factor.of(row))],
      cluster: row.participant_id,
    })),
    { within },
  );
  const factorEffects = coefficients.slice(compared.length);
  if (peopleIn(design.baseline) === 0) {
    const advice = design.conditions.some(({ id }) => id === design.baseline)
      ? ""
      : " Name another with --baseline.";
    const why = `There are no scores under "${design.baseline}", which the other conditions are compared with.`;
    return { ...none, factorEffects, explanations: [why + advice] };
  }
  if (compared.length === 0) {
    const why = `Only ${label(design.baseline)} has scores, so there is nothing to compare it with.`;
    return { ...none, factorEffects, explanations: [why] };
  }

  const effects = compared.flatMap((condition, index) => {
    const coefficient = coefficients[index];
    if (!coefficient) return [];
    // One participant's residuals cancel, so CR1 would claim great precision where there is least.
    const lone = Math.min(peopleIn(condition), peopleIn(design.baseline)) < 2;
    return {
      condition,
      ...coefficient,
      ...(lone && { clusteredSe: null, clusteredP: null, interval: null }),
    };
  });
  const estimated = effects.map(({ condition }) => condition);
  const idsOf = (holds: (effect: Effect) => boolean): string[] =>
    effects.filter(holds).map(({ condition }) => condition);
  const about = (ids: string[], text: string): string[] =>
    ids.length > 0 ? [`${ids.map(label).join(", ")}: ${text}`] : [];
  const explanations = [
    ...about(
      others.filter((id) => !compared.includes(id) && attempts.some((row) => row.condition === id)),
      "no scores to compare yet.",
    ),
    ...about(
      compared.filter((id) => !estimated.includes(id)),
      `the design is singular, so there is no estimate. In these rows the effect cannot be separated from that of the ${factor.name}${within ? " or the participant" : ""}.`,
    ),
    ...about(
      idsOf(({ se }) => se === null),
      "the model fits every score exactly, which leaves nothing to estimate a standard error from.",
    ),
    ...about(
      idsOf(({ se, clusteredSe }) => se !== null && clusteredSe === null),
      "too few participants for a clustered standard error.",
    ),
    ...about(
      idsOf(({ clusteredSe }) => clusteredSe !== null).length === 0
        ? []
        : [design.baseline, ...estimated].filter((id) => peopleIn(id) < FEW_PARTICIPANTS),
      `fewer than ${FEW_PARTICIPANTS} participants. Clustered standard errors then tend to be too small.`,
    ),
  ];
  return { ...size, effects, factorEffects, explanations };
}
