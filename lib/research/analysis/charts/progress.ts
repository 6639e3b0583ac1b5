import { areaY, gridY, line, type PlotOptions, ruleY } from "@observablehq/plot";
import type { Report } from "../measures/report";
import { conditionSeries } from "../view/series";
import { legend, WIDTH } from "./parts";

const MARGIN_LEFT = 56;
const AXIS = { labelAnchor: "center", labelArrow: "none", tickSize: 0 } as const;

export function progressChart({ progress: { conditions }, design }: Report): PlotOptions {
  const series = conditions.map(({ condition, minutes }) => ({
    ...conditionSeries(design, condition),
    points: minutes.map(({ mean, se }, minute) => ({
      minute,
      mean,
      low: Math.max(0, (mean ?? 0) - (se ?? 0)),
      high: Math.min(100, (mean ?? 0) + (se ?? 0)),
    })),
  }));
  const key = legend(series, MARGIN_LEFT);
  const last = (series[0]?.points.length ?? 2) - 1;
  return {
    width: WIDTH,
    height: 270 + key.marginTop,
    marginTop: key.marginTop,
    marginLeft: MARGIN_LEFT,
    marginBottom: 42,
    x: {
      ...AXIS,
      domain: [0, last],
      ticks: Math.min(last, 10),
      tickFormat: "d",
      label: "Minutes into the task",
    },
    y: { ...AXIS, domain: [0, 100], ticks: 5, label: "Tests passed (%)" },
    marks: [
      gridY({ ticks: 5 }),
      series.map(({ points, colour }) =>
        areaY(points, { x: "minute", y1: "low", y2: "high", fill: colour, fillOpacity: 0.15 }),
      ),
      series.map(({ points, colour }) =>
        line(points, { x: "minute", y: "mean", stroke: colour, strokeWidth: 2 }),
      ),
      ruleY([0]),
      key.marks,
    ],
  };
}
