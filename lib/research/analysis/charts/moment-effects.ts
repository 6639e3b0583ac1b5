import { dot, link, type Markish, type PlotOptions, scale, text } from "@observablehq/plot";
import type { Report } from "../measures/report";
import { direction, type MomentOutcome } from "../moment-effects/estimate";
import { distinct } from "../statistics/describe";
import {
  OUTCOME_WORDS,
  type Situation,
  situationsOf,
  VERDICTS,
  type Verdict,
} from "../view/moment-situations";
import { textHeight, wrapped } from "./lettering";
import { WIDTH } from "./parts";

const LABELS_WIDTH = 156;
const VERDICT_WIDTH = 92;
const PANEL_GAP = 30;
const TOP = 38;
const HEADING_HEIGHT = 26;
const COLOURS = { good: "#0b8068", bad: "#cc4a21", delay: "#d98200", other: "#2b7bd6", unclear: "#8b94a3" };
const VERDICT_COLOURS: Partial<Record<Verdict, string>> = {
  helps: COLOURS.good,
  harms: COLOURS.bad,
  interrupts: COLOURS.delay,
};

type Row = Situation & { y: number; headingY: number | null };

/** One panel for each outcome. Plot's facets share a scale and these cannot, so everything is placed in pixels. */
export function momentEffectsChart(report: Report): PlotOptions {
  let bottom = TOP;
  const rows = situationsOf(report).map((situation, place, all): Row => {
    const opens = situation.heading !== null && situation.heading !== all[place - 1]?.heading;
    const headingY = opens ? bottom + HEADING_HEIGHT - 8 : null;
    const label = wrapped(situation.label, LABELS_WIDTH - 10);
    const height = textHeight(label) + 9;
    bottom += height + (opens ? HEADING_HEIGHT : 0);
    return { ...situation, label, headingY, y: bottom - height / 2 };
  });
  bottom += 4;
  const outcomes = distinct(report.moments.effects.map(({ outcome }) => outcome));
  const step = (WIDTH - LABELS_WIDTH - VERDICT_WIDTH) / outcomes.length;
  const left = { textAnchor: "start", y: "y" } as const;
  return {
    width: WIDTH,
    height: bottom + 24,
    margin: 0,
    marginRight: 0,
    marginBottom: 0,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      text(
        rows.filter(({ headingY }) => headingY !== null),
        { ...left, x: 0, y: "headingY", text: "heading", fontWeight: 600 },
      ),
      rows.map(({ heading, label, y }) =>
        text([label], { ...left, x: heading ? 10 : 0, y, fontWeight: heading ? 400 : 600 }),
      ),
      outcomes.map((outcome, place) => {
        const start = LABELS_WIDTH + place * step + PANEL_GAP / 2;
        return panel(rows, outcome, [start, start + step - PANEL_GAP], bottom);
      }),
      rows.map(({ verdict, y }) => {
        const colour = VERDICT_COLOURS[verdict];
        const look = colour ? { fill: colour, fontWeight: 600 } : { fillOpacity: 0.65 };
        return text([VERDICTS[verdict]], { ...left, ...look, x: WIDTH - VERDICT_WIDTH + 2, y });
      }),
    ],
  };
}

function panel(rows: Row[], outcome: MomentOutcome, range: [number, number], bottom: number): Markish[] {
  const { label, unit, scale: factor } = OUTCOME_WORDS[outcome];
  const points = rows.flatMap(({ y, effects: { [outcome]: effect } }) => {
    if (!effect || effect.estimate === null) return [];
    // An interval from a few people is not to be trusted, and would squeeze all the others.
    const trusted = effect.sparse ? null : effect.interval;
    const [low, high] = trusted ?? [effect.estimate, effect.estimate];
    const colour = colourOf(outcome, direction(effect));
    const values = { value: factor * effect.estimate, low: factor * low, high: factor * high };
    return { y, ...values, colour, fill: trusted ? colour : "none" };
  });
  const ends = [Math.min(0, ...points.map(({ low }) => low)), Math.max(0, ...points.map(({ high }) => high))];
  const x = scale({ x: { type: "linear", domain: ends[0] === ends[1] ? [-1, 1] : ends, nice: 4, range } });
  const at = (value: number): number => x.apply(value);
  const ticks = [0, ...[...(x.domain ?? [])].filter((end) => Math.abs(at(end) - at(0)) > 20)];
  const middle = (range[0] + range[1]) / 2;
  const upright = { x1: at, x2: at, y1: TOP - 2, y2: bottom };
  return [
    text([label], { x: middle, y: 9, fontWeight: 600 }),
    text([unit], { x: middle, y: 24, fontSize: 11, fillOpacity: 0.7 }),
    link(rows, { x1: range[0], x2: range[1], y1: "y", y2: "y", strokeOpacity: 0.1 }),
    link([0], { x1: range[0], x2: range[1], y1: bottom, y2: bottom, strokeOpacity: 0.4 }),
    link([0], { ...upright, strokeOpacity: 0.7 }),
    link(ticks, { ...upright, y1: bottom, y2: bottom + 4, strokeOpacity: 0.4 }),
    text(ticks, { x: at, y: bottom + 13, text: tickLabel, fontSize: 11 }),
    link(points, {
      x1: ({ low }) => at(low),
      x2: ({ high }) => at(high),
      y1: "y",
      y2: "y",
      stroke: "colour",
      strokeWidth: 2,
    }),
    dot(points, { x: ({ value }) => at(value), y: "y", r: 3.25, stroke: "colour", fill: "fill" }),
  ];
}

function colourOf(outcome: MomentOutcome, sign: number): string {
  if (sign === 0) return COLOURS.unclear;
  if (outcome === "score_gain") return sign > 0 ? COLOURS.good : COLOURS.bad;
  return outcome === "seconds_to_keystroke" && sign > 0 ? COLOURS.delay : COLOURS.other;
}

function tickLabel(value: number): string {
  return `${value > 0 ? "+" : ""}${Number(value.toPrecision(3))}`.replace("-", "−");
}
