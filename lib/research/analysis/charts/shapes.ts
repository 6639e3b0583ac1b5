import { barX, dot, gridX, gridY, type PlotOptions, rect, ruleX, ruleY, text } from "@observablehq/plot";
import type { Series } from "../view/series";
import { textHeight, textWidth, wrapped } from "./lettering";
import { axisTitle, legend, rowAxis, WIDTH } from "./parts";

type Interval = [number, number] | null;

const AXIS = { labelAnchor: "center", labelArrow: "none" } as const;

const TICK_WIDTH = 270;

interface GroupedBars {
  groups: string[];
  /** `values` follows `groups`. */
  series: (Series & { values: { value: number | null; error?: number | null }[] })[];
  axis: string;
  /** The axis ends at the tallest bar, not at 100. */
  fitted?: boolean;
}

/** Percentages: for each group, one bar a series. */
export function groupedBars({ groups, series, axis, fitted = false }: GroupedBars): PlotOptions {
  const step = Math.min(0.8 / series.length, 0.28);
  const bars = series.flatMap(({ colour, values }, index) =>
    values.flatMap(({ value, error }, group) =>
      value === null
        ? []
        : { x: group + (index - (series.length - 1) / 2) * step, value, error: error ?? 0, colour },
    ),
  );
  const ticks = groups.map((group) => wrapped(group, TICK_WIDTH));
  const crowded = textWidth(ticks) > (WIDTH - 80) / groups.length;
  const marginBottom = 20 + Math.max(0, ...ticks.map(textHeight)) + (crowded ? textWidth(ticks) * 0.7 : 0);
  const marginLeft = crowded ? Math.max(56, textWidth(ticks.slice(0, 1)) * 0.7) : 56;
  const key = legend(series, marginLeft);
  const top = (bar: (typeof bars)[number]): number => Math.min(100, bar.value + bar.error);
  const most = fitted ? Math.max(1, ...bars.map(top)) : 100;
  return {
    width: WIDTH,
    height: 230 + key.marginTop + marginBottom,
    marginTop: key.marginTop + 10,
    marginLeft,
    marginBottom,
    x: {
      domain: [-0.5, groups.length - 0.5],
      ticks: groups.map((_, index) => index),
      tickFormat: (index: number) => ticks[index] ?? "",
      tickRotate: crowded ? -40 : 0,
      tickSize: 0,
      label: null,
    },
    y: { ...AXIS, domain: [0, most], nice: 5, label: axis, ticks: 5, tickSize: 0 },
    marks: [
      gridY({ ticks: 5 }),
      rect(bars, {
        x1: (bar) => bar.x - step * 0.46,
        x2: (bar) => bar.x + step * 0.46,
        y1: 0,
        y2: "value",
        fill: "colour",
      }),
      ruleX(bars, { x: "x", y1: (bar) => Math.max(0, bar.value - bar.error), y2: top, strokeWidth: 1.25 }),
      bars.length <= 32
        ? text(bars, {
            x: "x",
            y: top,
            text: (bar) => bar.value.toFixed(most < 20 ? 1 : 0),
            dy: -8,
            fontSize: 11,
          })
        : null,
      ruleY([0]),
      key.marks,
    ],
  };
}

interface StackedBars {
  parts: Series[];
  /** `values` follows `parts`. */
  rows: { label: string; values: number[] }[];
  axis: string;
}

export function stackedBars({ parts, rows, axis }: StackedBars): PlotOptions {
  const { layout, rowsHeight } = rowAxis(
    rows.map(({ label }) => label),
    32,
  );
  const key = legend(
    parts.filter((_, index) => rows.some(({ values }) => values[index])),
    layout.marginLeft,
  );
  const pieces = rows.flatMap(({ values }, row) =>
    values.flatMap((value, index) => (value > 0 ? { row, value, colour: parts[index]?.colour } : [])),
  );
  return {
    ...layout,
    width: WIDTH,
    height: key.marginTop + rowsHeight + 50,
    marginTop: key.marginTop,
    marginBottom: 42,
    x: {
      ...AXIS,
      label: axis,
      tickSize: 0,
      tickFormat: (value: number) => (Number.isInteger(value) ? `${value}` : ""),
    },
    marks: [
      gridX(),
      barX(pieces, { y: "row", x: "value", fill: "colour", insetRight: 1 }),
      ruleX([0]),
      key.marks,
    ],
  };
}

interface Intervals {
  /** Estimates of one row are drawn above one another. A later kind has a hollow dot. */
  rows: (Series & { estimates: ({ value: number; interval: Interval } | null)[] })[];
  kinds?: string[];
  axis: string;
}

export function intervals({ rows, kinds = [], axis }: Intervals): PlotOptions {
  const count = Math.max(1, kinds.length);
  const { layout, rowsHeight } = rowAxis(
    rows.map(({ label }) => label),
    14 + 18 * count,
  );
  const { label, marginBottom } = axisTitle(axis, layout.marginLeft);
  const key = legend(
    kinds.map((label, kind) => ({ label, colour: "currentColor", hollow: kind > 0 })),
    layout.marginLeft,
  );
  const marginTop = kinds.length > 0 ? key.marginTop : 8;
  const marks = Array.from({ length: count }, (_, kind) => {
    const points = rows.flatMap(({ colour, estimates }, row) => {
      const estimate = estimates[kind];
      if (!estimate) return [];
      const [low, high] = estimate.interval ?? [estimate.value, estimate.value];
      return { row, colour, value: estimate.value, low, high };
    });
    const shared = { y: "row", stroke: "colour", strokeWidth: 2, dy: 14 * (kind - (count - 1) / 2) };
    const gap = kind > 0 ? 4 : 0;
    return [
      ruleY(points, { ...shared, x1: "low", x2: "value", insetRight: gap }),
      ruleY(points, { ...shared, x1: "value", x2: "high", insetLeft: gap }),
      dot(points, { ...shared, x: "value", r: 4, fill: kind > 0 ? "none" : "colour" }),
    ];
  });
  return {
    ...layout,
    y: { ...layout.y, type: "point", padding: 0.5 },
    width: WIDTH,
    height: marginTop + rowsHeight + marginBottom,
    marginTop,
    marginBottom,
    x: { ...AXIS, label, nice: true, tickSize: 0 },
    marks: [gridX(), ruleX([0]), marks, key.marks],
  };
}

interface ShareBars {
  rows: (Series & { value: number; interval: Interval; note: string })[];
  axis: string;
}

/** Percentages with their intervals, and a line at one half. */
export function shareBars({ rows, axis }: ShareBars): PlotOptions {
  const { layout, rowsHeight } = rowAxis(
    rows.map(({ label }) => label),
    40,
  );
  const bars = rows.map(({ interval, ...rest }, row) => ({
    ...rest,
    row,
    low: interval?.[0],
    high: interval?.[1],
  }));
  return {
    ...layout,
    width: WIDTH,
    height: rowsHeight + 58,
    marginTop: 8,
    marginBottom: 42,
    marginRight: textWidth(rows.map(({ note }) => note)) + 20,
    x: { ...AXIS, domain: [0, 100], label: axis, tickSize: 0 },
    marks: [
      gridX(),
      barX(bars, { y: "row", x: "value", fill: "colour" }),
      ruleY(bars, { y: "row", x1: "low", x2: "high", strokeWidth: 1.25 }),
      ruleX([0]),
      ruleX([50], { strokeDasharray: "3 3", strokeOpacity: 0.6 }),
      text(bars, { y: "row", x: 100, text: "note", textAnchor: "start", dx: 12 }),
    ],
  };
}
