import { z } from "zod";
import type { OutcomeSummary } from "@/lib/research/analysis/comparisons/compare";
import type { DeclarationHistory } from "@/lib/research/analysis/data/declaration";
import type { Series } from "@/lib/research/analysis/view/series";

export const POWER_LIMITS = { participants: 2000, sizes: 12, simulations: 20_000, moments: 1000 };
export const DEFAULT_CORRELATION = 0.5;
export const DEFAULT_TARGET = 0.8;
/** Of the outcome's standard deviation. */
export const DEFAULT_EFFECT_SD_SHARE = 0.1;
/** The level that stands for every trigger together. Its effect follows from theirs. */
export const ALL_MOMENTS = "all";

const amount = z.number().min(-1e6).max(1e6);
const correlation = z.number().min(0).max(0.95);
const moments = z.number().positive().max(POWER_LIMITS.moments);

/** What a researcher assumes. Whatever is left out comes from the pilot, if there is one. */
export const powerRequestSchema = z.strictObject({
  outcome: z.string().max(200).optional(),
  /** One for every level, or one for each. A level that is left out has none. */
  effect: z.union([amount, z.record(z.string().max(200), amount)]).optional(),
  sd: amount.positive().optional(),
  mean: amount.positive().optional(),
  correlation: correlation.optional(),
  pretestCorrelation: correlation.optional(),
  /** For a participant: in all, shared equally by the triggers, or for each trigger. */
  moments: z.union([moments, z.record(z.string().max(200), moments)]).optional(),
  effectSd: z.number().min(0).max(100).optional(),
  target: z.number().min(0.5).max(0.99).default(DEFAULT_TARGET),
  participants: z
    .array(z.int().min(4).max(POWER_LIMITS.participants))
    .min(1)
    .max(POWER_LIMITS.sizes)
    .optional(),
  simulations: z.int().min(100).max(POWER_LIMITS.simulations).optional(),
  seed: z.int().min(0).default(1),
});
export type PowerRequest = z.output<typeof powerRequestSchema>;

/** The body of POST /api/admin/studies/<study>/power. `pilot` names the mode whose data is the pilot. */
export const powerBodySchema = powerRequestSchema.extend({ pilot: z.enum(["pilot", "bot"]).optional() });

export interface PlannableOutcome extends Pick<OutcomeSummary, "id" | "label" | "family" | "unit" | "range"> {
  kind: OutcomeSummary["kind"] | "moment";
  against: Series & { id: string };
  levels: (Series & { id: string })[];
  /** A participant has several values of it. */
  repeated: boolean;
  pretested: boolean;
  /** How many comparisons Holm's correction covers. */
  familySize: number;
}

/** What only the server knows. A draft from a file leaves it for the researcher to fill in. */
export interface Saved {
  version: number;
  hash: string;
  firstLive: DeclarationHistory["firstLive"];
}

/** GET /api/admin/studies/<study>/power. */
export interface PlanningView {
  outcomes: PlannableOutcome[];
  participants: Record<"pilot" | "bot", number>;
  saved: Saved;
}

/** Times and counts are not normal, so their power also depends on the reference's mean. */
export function needsMean({ kind }: Pick<PlannableOutcome, "kind">): boolean {
  return kind === "time" || kind === "count";
}

/** A task is completed or not, so its spread follows from its mean. */
export function needsSd({ kind }: Pick<PlannableOutcome, "kind">): boolean {
  return kind !== "count";
}
