import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";
import { CONFOUNDERS } from "@/lib/research/analysis/view/findings";
import type { PilotEstimates } from "./pilot";
import { type PlannedAnalysis, plannableOutcomes } from "./planned-analysis";
import { DEFAULT_CORRELATION, needsMean, needsSd, type PlannableOutcome, type PowerRequest } from "./request";

/** A null does not apply to the outcome. */
export interface Assumptions {
  /** By level, over the reference, in the outcome's unit. */
  effects: Record<string, number>;
  /** Of one value, among people with the same level on the same task. */
  sd: number | null;
  /** The reference's. */
  mean: number | null;
  /** Between two values of one participant. */
  correlation: number | null;
  /** Between the pre-test and a participant's mean. */
  pretestCorrelation: number | null;
}

export type Sources = Partial<Record<keyof Assumptions, "given" | "pilot" | "default">>;

/** The outcome that was asked for, or else the one that the report leads with. */
export function chooseOutcome(planned: PlannedAnalysis, asked?: string): PlannableOutcome {
  const plannable = plannableOutcomes(planned);
  const leading = plannable[0]?.kind === "moment" ? plannable[0] : planned.outcomes[0];
  const id = asked ?? leading?.id ?? "score";
  const outcome = plannable.find((own) => own.id === id);
  if (outcome) return outcome;
  const ids = plannable.map((own) => own.id);
  if (id === "score_gain") refuse('Only a study that randomises moments has "score_gain".');
  const confounder = planned.comparisons.find((row) => row.outcome === id)?.confounded;
  const others = ids.length > 0 ? ` It can compare ${ids.join(", ")}.` : "";
  refuse(
    confounder
      ? `In this design, the conditions' effect on "${id}" is confounded with ${confounder}. ${CONFOUNDERS[confounder]}${others}`
      : `This design has no comparison of "${id}".${didYouMean(id, ids) || others}`,
  );
}

/** What was given comes first, then the pilot. Only the correlations have a default. */
export function settleAssumptions(
  outcome: PlannableOutcome,
  request: PowerRequest,
  pilot?: PilotEstimates,
): { assumptions: Assumptions; sources: Sources } {
  const sources: Sources = {};
  const settle = <Value>(
    name: keyof Assumptions,
    given?: Value,
    found?: Value | null,
    usual?: Value,
  ): Value => {
    const value = given ?? found ?? usual;
    sources[name] = given !== undefined ? "given" : value === found ? "pilot" : "default";
    return (
      value ?? refuse(`Give ${NEEDED[name]}${pilot ? ". The pilot cannot tell it" : ", or use pilot data"}.`)
    );
  };
  const number = (
    name: Exclude<keyof Assumptions, "effects">,
    applies: boolean,
    usual?: number,
  ): number | null => (applies ? settle(name, request[name], pilot?.[name], usual) : null);

  const levels = outcome.levels.map(({ id }) => id);
  const found = levels.every((id) => pilot?.effects[id] !== undefined) ? pilot?.effects : undefined;
  const effect = settle<NonNullable<PowerRequest["effect"]>>("effects", request.effect, found);
  for (const id of sources.effects === "given" && typeof effect === "object" ? Object.keys(effect) : []) {
    if (!levels.includes(id))
      refuse(
        `"${id}" is not compared with ${outcome.against.id}. Give an effect for ${levels.join(" or ")}.`,
      );
  }
  const sizes = new Map(
    typeof effect === "object" ? Object.entries(effect) : levels.map((id) => [id, effect]),
  );
  const assumptions = {
    effects: Object.fromEntries(levels.map((id) => [id, sizes.get(id) ?? 0])),
    sd: number("sd", needsSd(outcome)),
    mean: number("mean", needsMean(outcome)),
    correlation: number("correlation", outcome.repeated, DEFAULT_CORRELATION),
    pretestCorrelation: number("pretestCorrelation", outcome.pretested, DEFAULT_CORRELATION),
  };
  requirePossible(outcome, assumptions);
  return { assumptions, sources };
}

const NEEDED: Record<keyof Assumptions, string> = {
  effects: "the effect that you want to detect",
  sd: "the outcome's standard deviation (sd)",
  mean: "the reference's mean",
  correlation: "the correlation",
  pretestCorrelation: "the correlation with the pre-test",
};

function requirePossible({ label, range }: PlannableOutcome, { effects, mean, sd }: Assumptions): void {
  const width = range ? range[1] - range[0] : Infinity;
  const most = Number(width.toFixed(2));
  if (Object.values(effects).some((effect) => Math.abs(effect) > width) || (sd ?? 0) > width)
    refuse(
      `"${label}" has a range of ${most}, so neither its effect nor its standard deviation can be larger.`,
    );
  if (mean === null) return;
  if ([0, ...Object.values(effects)].some((effect) => mean + effect <= 0 || mean + effect >= width))
    refuse(`The mean, with and without the effect, must be above 0${range ? ` and below ${most}` : ""}.`);
}

function refuse(message: string): never {
  throw new AppError("invalid", message);
}
