import { qt } from "lib-r-math.js";
import { average } from "@/lib/base/shared/arithmetic";
import type { Estimate } from "@/lib/research/analysis/moment-effects/estimate";
import type { Moment } from "@/lib/research/analysis/moment-effects/select";

/** Short of 1, so that the next study can still measure the effect. */
export const RAISED_RATE = 0.8;
/** One-sided. It can be lenient, because the held-out participants then test the choice. */
const CONFIDENCE = 0.9;

export type Choice = "raise" | "drop" | "unchanged";

export function trialRate(moments: Moment[]): number {
  return Number(average(moments.map((row) => row.probability)).toPrecision(3));
}

/** The near-term value is linear in a trigger's rate, so a clear effect sends the rate to one end. */
export function chooseRate(
  effect: Estimate,
  rate: number,
  minGain: number,
): { choice: Choice; rate: number } {
  const { estimate, se, df, sparse } = effect;
  if (estimate === null || se === null || df === null || sparse) return { choice: "unchanged", rate };
  const margin = qt(CONFIDENCE, df) * se;
  if (estimate + margin < minGain) return { choice: "drop", rate: 0 };
  if (estimate - margin > minGain && rate < RAISED_RATE) return { choice: "raise", rate: RAISED_RATE };
  return { choice: "unchanged", rate };
}
