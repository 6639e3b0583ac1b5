import { counted } from "@/lib/base/shared/counted";
import type { Comparison, OutcomeSummary } from "../comparisons/compare";
import type { Difference } from "../comparisons/estimate";
import type { Confounder, Contrast } from "../comparisons/model";
import type { Design } from "../data/design";
import { ALPHA } from "../statistics/describe";
import { fixed, listed, pClause, range, signed } from "./format";
import { armSeries, conditionSeries, type Series } from "./series";

export const CONFOUNDERS: Record<Confounder, string> = {
  period: "They were never used in the same period, so practice or fatigue could explain any difference.",
  task: "They were never used on the same task, so the tasks could explain any difference.",
  "period and task":
    "They were used in different periods and on different tasks, which could explain any difference.",
  arm: "They were used by people who had different conditions earlier, which could explain any difference.",
};

export function levelSeries(design: Design, { by }: Pick<OutcomeSummary, "by">, level: string): Series {
  return by === "arm" ? armSeries(design, level) : conditionSeries(design, level);
}

/** Enough decimals to tell values apart on the outcome's scale. */
export function digitsOf({ kind, range, groups }: OutcomeSummary): number {
  if (kind === "time" || kind === "duration") return 0;
  if (kind === "score") return 1;
  const size = range ? range[1] - range[0] : Math.max(0, ...groups.map(({ mean }) => Math.abs(mean)));
  return size > 20 ? 1 : 2;
}

/** What an outcome's mean is in. */
export function scaleOf({ unit, range, kind }: OutcomeSummary): string {
  if (unit === "percentage points") return "%";
  return kind === "question" && range ? `${range[0]} to ${range[1]}` : unit;
}

/** A label that is a sentence of its own is quoted inside another. */
export function subjectOf({ label }: Pick<OutcomeSummary, "label">): string {
  return /[.?!…:]/.test(label) ? `“${label}”` : label;
}

/** One result, in a sentence that could go in a paper. */
export function finding(design: Design, outcome: OutcomeSummary, comparison: Comparison): string {
  const { level, against, estimate, se, df, p, pHolm, effectSize, confounded, n } = comparison;
  const digits = digitsOf(outcome);
  const name = (id: string): string => levelSeries(design, outcome, id).label;
  const subject = subjectOf(outcome);
  if (confounded) {
    return `${subject}: the comparison of ${name(level)} with ${name(against)} is confounded with ${confounded}. ${CONFOUNDERS[confounded]}`;
  }
  const side = (id: string): string => {
    const group = outcome.groups.find((own) => own.level === id);
    const mean = `${outcome.kind === "time" ? "restricted mean" : "mean"} ${fixed(group?.mean, digits)}`;
    const unit = outcome.unit === "seconds" ? " s" : scaleOf(outcome) === "%" ? "%" : "";
    return `the ${name(id)} ${outcome.by} (${mean}${unit}, n = ${group?.n ?? 0})`;
  };
  if (estimate === null || se === null || p === null) {
    return `${subject}: the difference between ${side(level)} and ${side(against)} cannot be tested. There are too few participants, or too little variation.`;
  }
  const words = outcome.unit === "seconds" ? ["shorter", "longer"] : ["lower", "higher"];
  const restricted = outcome.horizon === null ? "" : `, up to ${fixed(outcome.horizon, 0)} s,`;
  const measure = outcome.kind === "count" ? "The number of tasks completed" : subject + restricted;
  const claim =
    (pHolm ?? p) < ALPHA
      ? `was ${words[Number(estimate > 0)]} in ${side(level)} than in ${side(against)}`
      : `did not differ significantly between ${side(level)} and ${side(against)}`;
  const kind =
    comparison.design === "within" ? `within ${counted(n, "participant")}` : "between participants";
  const facts = [
    `95% CI ${range(comparison.interval, 1, digits)}`,
    `t(${fixed(df)}) = ${fixed(estimate / se, 2)}`,
    pClause(p),
    pHolm !== null && pHolm !== p && `Holm-adjusted ${pClause(pHolm)}`,
    effectSize !== null && `d = ${fixed(effectSize, 2)}`,
  ];
  const amount = `${signed(estimate, digits)} ${outcome.unit}`.trim();
  const adjusted = comparison.adjustedFor.length > 0 ? "adjusted " : "";
  return `${measure} ${claim}. The ${adjusted}difference ${kind} was ${amount} (${facts.filter(Boolean).join(", ")}).`;
}

export function modelInWords({ design, adjustedFor }: Contrast): string {
  const terms = [...(design === "within" ? ["participant"] : []), ...adjustedFor].map((term) =>
    term === "pretest" ? "the pre-test" : term,
  );
  return `A linear model ${design} participants${terms.length > 0 ? `, adjusted for ${listed(terms)}` : ""}.`;
}

export function differenceInWords(outcome: OutcomeSummary, { estimate, interval, p }: Difference): string {
  const digits = digitsOf(outcome);
  const test = p === null ? "" : ` (95% CI ${range(interval, 1, digits)}, ${pClause(p)})`;
  return `${signed(estimate ?? 0, digits)} ${outcome.unit}${test}`;
}
