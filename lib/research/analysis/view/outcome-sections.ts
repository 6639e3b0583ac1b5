import { counted } from "@/lib/base/shared/counted";
import type { Effect } from "../measures/effects";
import type { Report } from "../measures/report";
import type { Coefficient } from "../statistics/linear-model";
import { type Cell, explained, type Section, section, table } from "./blocks";
import {
  fixed,
  fraction,
  leftOutSentence,
  meanWithError,
  NONE,
  pClause,
  pValue,
  range,
  signed,
  whole,
} from "./format";
import { armSeries, conditionSeries } from "./series";

const COEFFICIENT_HEADER = ["Estimate", "SE", "p", "Clustered SE", "Clustered p", "95% interval"];
const CLUSTERED =
  "Clustered figures are CR1 by participant, with t on clusters − 1 degrees of freedom; the interval uses them.";

function coefficientCells({ estimate, se, p, clusteredSe, clusteredP, interval }: Coefficient): string[] {
  return [signed(estimate), fixed(se), pValue(p), fixed(clusteredSe), pValue(clusteredP), range(interval)];
}

/** The paper's models pool every attempt by condition, which gives a confounded number in most other designs. */
export function paperModelFits({ plan, comparisons, design }: Report): boolean {
  const confounded = comparisons.some(({ outcome, confounded }) => outcome === "score" && confounded);
  const hasBaseline =
    design.conditions.length < 2 || design.conditions.some(({ id }) => id === design.baseline);
  return !plan.poolingMisleads && (!confounded || plan.counterbalanced) && hasBaseline;
}

export function productivitySection(report: Report): Section {
  const { productivity, periodScore, tasksReached, ownTests, design } = report;
  const name = (id: string): Cell => conditionSeries(design, id);
  const baseline = conditionSeries(design, design.baseline).label;
  const effectRows = (effects: Effect[]): Cell[][] =>
    effects.map((effect) => [name(effect.condition), ...coefficientCells(effect)]);
  const within = periodScore.comparison === "within";
  const types = ownTests.taskTypes.length > 1 ? ownTests.taskTypes : [];
  const models: Parameters<typeof section>[2] = [
    {
      kind: "text",
      text: `The models of "Need Help?", for comparison with that paper. They cover the percentage of tests passed in ${counted(productivity.n, "attempt")} by ${counted(productivity.participants, "participant")}. ${leftOutSentence(productivity.leftOut, "attempt")}`,
    },
    table({
      caption: `Tests passed per attempt, in percentage points over ${baseline}.`,
      header: ["Condition", ...COEFFICIENT_HEADER],
      rows: effectRows(productivity.effects),
      note: `A linear model with condition and task as fixed effects. ${CLUSTERED}`,
    }),
    explained(productivity, "Per attempt"),
    {
      kind: "text",
      text: `Whether a task is opened at all can depend on the condition. The score per period therefore counts every assigned task, an unopened one as 0. It covers ${counted(periodScore.n, "period")} of ${counted(periodScore.participants, "participant")}. ${leftOutSentence(periodScore.leftOut, "period")}`,
    },
    table({
      caption: `Score per period, ${periodScore.comparison} participants, in percentage points over ${baseline}.`,
      header: ["Condition", ...COEFFICIENT_HEADER],
      rows: effectRows(periodScore.effects),
      note: within
        ? "A linear model with condition, period and participant as fixed effects."
        : "A linear model with condition and period as fixed effects. Nobody has scores under two conditions.",
    }),
    explained(periodScore, "Per period"),
    productivity.effects.length + periodScore.effects.length > 0 && {
      kind: "figure",
      name: "effects",
      caption: "Each condition's effect on tests passed, with 95% intervals clustered by participant.",
    },
    productivity.n > 0 && {
      kind: "figure",
      name: "productivity",
      caption: "Tests passed, by task and condition. Lines are one standard error either side of the mean.",
    },
    table({
      caption: "Scores and tasks reached, by condition.",
      header: ["Condition", "Attempts", "Tests passed (%)", "Score per period (%)", "Tasks reached"],
      rows: productivity.means.map((row) => {
        const reached = tasksReached.find(({ condition }) => condition === row.condition);
        const perPeriod = periodScore.means.find(({ condition }) => condition === row.condition);
        return [
          name(row.condition),
          whole(row.n),
          meanWithError(row),
          meanWithError(perPeriod),
          reached ? fraction(reached) : NONE,
        ];
      }),
      note: "Means ± clustered standard errors. Tasks reached are those opened, of those assigned in periods that are over.",
    }),
  ];
  const fits = paperModelFits(report);
  return section("productivity", fits ? "Productivity" : "Own tests", [
    ...(fits ? models : []),
    !report.plan.poolingMisleads &&
      table({
        caption: "Attempts whose final code has tests of the participant's own.",
        header: ["Condition", "All tasks", ...types],
        rows: ownTests.shares.map((row) => [
          row.condition === null ? `All but ${baseline}` : name(row.condition),
          fraction(row),
          ...row.byType.slice(0, types.length).map(fraction),
        ]),
        note: "By a heuristic: an assertion, a test function or class, or a doctest that the starter lacks.",
      }),
    fits && explained(ownTests, "Own tests"),
  ]);
}

export function preferenceSection({ preference, design }: Report): Section {
  const { anova, tukey, arms, n } = preference;
  const test = anova
    ? ` ANOVA over arms: F(${anova.dfBetween}, ${anova.dfWithin}) = ${fixed(anova.f, 2)}, ${pClause(anova.p)}.`
    : "";
  return section("preference", "Preference", [
    n > 0 && {
      kind: "text",
      text: `Whether each of ${counted(n, "participant")} rated their arm's assistant above the baseline. ${leftOutSentence(preference.leftOut, "participant")}${test}`,
    },
    explained(preference),
    n > 0 && {
      kind: "figure",
      name: "preference",
      caption: "Preference over the baseline, by arm, with 95% Wilson intervals.",
    },
    table({
      caption: "Ratings, by arm.",
      header: ["Arm", "Preferred it", "Ties", "Rating of baseline", "Rating of assistant"],
      rows: arms.map((row) => [
        armSeries(design, row.arm),
        fraction(row),
        whole(row.ties),
        meanWithError(row.baselineRating),
        meanWithError(row.proactiveRating),
      ]),
      note: "Means ± standard errors. A tie counts as no preference.",
    }),
    table({
      caption: "Tukey HSD on the share who preferred the assistant, in percentage points.",
      header: ["Arm A", "Arm B", "B − A", "p", "95% interval"],
      words: [0, 1],
      rows: tukey.map(({ a, b, difference, p, interval }) => [
        armSeries(design, a),
        armSeries(design, b),
        signed(100 * difference),
        pValue(p),
        range(interval, 100),
      ]),
      note: "The p-values and intervals allow for all pairs at once, at α = 0.05.",
    }),
  ]);
}

export function orderSection({ order, design }: Report): Section {
  const { periods, means, periodEffects, carryOver } = order;
  return section("order", "Order effects", [
    periods.length > 1 &&
      table({
        caption: "Score per period (%), by when the condition was used.",
        header: ["Condition", ...periods.map((period) => `Period ${period}`)],
        rows: means.map(({ condition, byPeriod }) => [
          conditionSeries(design, condition),
          ...byPeriod.map((mean) => (mean.n === 0 ? NONE : `${meanWithError(mean)} (n = ${whole(mean.n)})`)),
        ]),
      }),
    table({
      caption: "Order effects, in percentage points.",
      header: ["Comparison", ...COEFFICIENT_HEADER],
      rows: [
        ...periodEffects.map((effect) => [
          `Period ${effect.period} over period ${periods[0]}`,
          ...coefficientCells(effect),
        ]),
        ...(carryOver ? [["Baseline first over baseline later", ...coefficientCells(carryOver)]] : []),
      ],
      note: "A period effect is practice or fatigue, and the score per period allows for it. A difference between the two orders suggests that one condition carried over into the next. That test has little power, so a large p does not rule it out.",
    }),
    explained(order),
  ]);
}
