import type { PlotOptions } from "@observablehq/plot";
import { ratio, sum } from "@/lib/base/shared/arithmetic";
import type { Effect } from "../measures/effects";
import type { Report } from "../measures/report";
import { AUTHORS } from "../measures/use";
import { AUTHOR_NAMES, type FigureName, SUGGESTION_STAGES } from "../view/blocks";
import { fraction, inWords } from "../view/format";
import { armSeries, conditionSeries } from "../view/series";
import { momentEffectsChart } from "./moment-effects";
import { progressChart } from "./progress";
import { groupedBars, intervals, shareBars, stackedBars } from "./shapes";
import { spreadOver, timelineChart } from "./timelines";

const TIMELINES_IN_FIGURE = 3;

const STATUS_COLOURS = {
  completed: "#5d6f91",
  active: "#a9bbd9",
  dropped_out: "#cc4a21",
  withdrawn: "#e9b44c",
  screened_out: "#b48af2",
};
const AUTHOR_COLOURS = {
  starter: "#c3c8d1",
  typed: "#5d6f91",
  assistant: "#b48af2",
  pasted: "#e9b44c",
  unknown: "#cc4a21",
};

export const FIGURES: Record<FigureName, (report: Report) => PlotOptions> = {
  flow: ({ flow, design }) => {
    const statuses = Object.keys(STATUS_COLOURS) as (keyof typeof STATUS_COLOURS)[];
    return stackedBars({
      parts: [
        ...statuses.map((status) => ({ label: inWords(status), colour: STATUS_COLOURS[status] })),
        { label: "Excluded", colour: "#bdb5a6" },
      ],
      rows: flow.arms.flatMap(({ arm, statuses: counts, excluded }) =>
        arm === null
          ? []
          : { ...armSeries(design, arm), values: [...statuses.map((status) => counts[status]), excluded] },
      ),
      axis: "Participants",
    });
  },

  effects: ({ productivity, periodScore, design }) => {
    const estimateIn = (
      effects: Effect[],
      id: string,
    ): { value: number; interval: Effect["interval"] } | null => {
      const effect = effects.find(({ condition }) => condition === id);
      return effect ? { value: effect.estimate, interval: effect.interval } : null;
    };
    const rows = design.conditions.map(({ id }) => ({
      ...conditionSeries(design, id),
      estimates: [estimateIn(productivity.effects, id), estimateIn(periodScore.effects, id)],
    }));
    return intervals({
      rows: rows.filter(({ estimates }) => estimates.some(Boolean)),
      kinds: ["Per attempt", "Per period"],
      axis: `Percentage points over ${conditionSeries(design, design.baseline).label}`,
    });
  },

  moments: momentEffectsChart,

  productivity: ({ productivity: { means }, design }) =>
    groupedBars({
      groups: means[0]?.byTask.map(({ task }) => inWords(task)) ?? [],
      series: means.map(({ condition, byTask }) => ({
        ...conditionSeries(design, condition),
        values: byTask.map(({ mean, se }) => ({ value: mean, error: se })),
      })),
      axis: "Tests passed (%)",
    }),

  progress: progressChart,

  preference: ({ preference, design }) =>
    shareBars({
      rows: preference.arms.map((row) => ({
        ...armSeries(design, row.arm),
        value: 100 * (row.share ?? 0),
        interval: row.interval && [100 * row.interval[0], 100 * row.interval[1]],
        note: fraction(row),
      })),
      axis: "Participants who rated it above the baseline (%)",
    }),

  timelines: ({ timelines, design }) =>
    timelineChart(
      timelines.conditions.map(({ condition, timelines }) => ({
        ...conditionSeries(design, condition),
        timelines: spreadOver(timelines, TIMELINES_IN_FIGURE),
      })),
    ),

  funnel: ({ funnel, design }) =>
    groupedBars({
      groups: Object.values(SUGGESTION_STAGES),
      series: funnel.conditions
        .filter(({ suggestions }) => suggestions.shown > 0)
        .map(({ condition, suggestions: { shown, expanded, used, inFinalCode } }) => ({
          ...conditionSeries(design, condition),
          values: [expanded, used, inFinalCode].map((count) => ({ value: (100 * count) / shown })),
        })),
      axis: "Of suggestions shown (%)",
      fitted: true,
    }),

  authorship: ({ authorship, design }) =>
    stackedBars({
      parts: AUTHORS.map((author) => ({ label: AUTHOR_NAMES[author], colour: AUTHOR_COLOURS[author] })),
      rows: authorship.conditions.map(({ condition, characters }) => ({
        ...conditionSeries(design, condition),
        values: AUTHORS.map((author) => ratio(100 * characters[author], sum(Object.values(characters))) ?? 0),
      })),
      axis: "Characters of the final code (%)",
    }),

  disruption: ({ disruption, design }) =>
    intervals({
      rows: disruption.conditions.map(({ condition, toEither }) => ({
        ...conditionSeries(design, condition),
        estimates: [toEither && { value: toEither.median, interval: [toEither.lower, toEither.upper] }],
      })),
      axis: "Seconds from a batch appearing to the next keystroke or interaction",
    }),
};
