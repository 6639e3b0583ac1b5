import { dot, gridX, gridY, line, type PlotOptions, ruleX, ruleY, text } from "@observablehq/plot";
import type { OutcomeSummary } from "../comparisons/compare";
import type { Design } from "../data/design";
import { digitsOf, levelSeries, scaleOf } from "../view/findings";
import { fixed } from "../view/format";
import { axisTitle, legend, rowAxis, WIDTH } from "./parts";
import { spreadOver } from "./timelines";

const AXIS = { labelAnchor: "center", labelArrow: "none", tickSize: 0 } as const;
/** More marks than this for one level make the file large and show nothing new. */
const MARKS_DRAWN = 150;

export function outcomeChart(design: Design, outcome: OutcomeSummary): PlotOptions {
  return outcome.kind === "time" ? survivalChart(design, outcome) : meansChart(design, outcome);
}

function meansChart(design: Design, outcome: OutcomeSummary): PlotOptions {
  const [least, most] = outcome.range ?? [-Infinity, Infinity];
  const rows = outcome.groups.map(({ level, mean, interval, values }, row) => ({
    ...levelSeries(design, outcome, level),
    ...{ row, mean, values },
    low: Math.max(least, interval?.[0] ?? mean),
    high: Math.min(most, interval?.[1] ?? mean),
  }));
  const { layout, rowsHeight } = rowAxis(
    rows.map(({ label }) => label),
    62,
  );
  const scale = scaleOf(outcome);
  const { label, marginBottom } = axisTitle(`${outcome.label}${scale && ` (${scale})`}`, layout.marginLeft);
  const people = rows.flatMap(({ row, colour, values }) =>
    // Staggered, so that equal values do not hide each other.
    spreadOver(values, MARKS_DRAWN).map((value, index) => ({
      y: row + 0.12 + ((index * 3) % 7) / 28,
      value,
      colour,
    })),
  );
  const inside = outcome.range && people.every(({ value }) => value >= least && value <= most);
  return {
    ...layout,
    y: { ...layout.y, type: "linear", domain: [rows.length - 0.5, -0.5], ticks: rows.map(({ row }) => row) },
    width: WIDTH,
    height: 8 + rowsHeight + marginBottom,
    marginTop: 8,
    marginBottom,
    x: { ...AXIS, label, inset: 8, ...(inside ? { domain: [least, most] } : { nice: true, zero: true }) },
    marks: [
      gridX(),
      dot(people, { x: "value", y: "y", r: 2.25, fill: "colour", fillOpacity: 0.55 }),
      ruleY(rows, { y: "row", x1: "low", x2: "high", stroke: "colour", strokeWidth: 2.5, dy: -2 }),
      dot(rows, { y: "row", x: "mean", r: 5, fill: "colour", dy: -2 }),
      text(rows, { y: "row", x: "mean", text: ({ mean }) => fixed(mean, digitsOf(outcome)), dy: -16 }),
    ],
  };
}

function survivalChart(design: Design, outcome: OutcomeSummary): PlotOptions {
  const curves = outcome.groups.map(({ level, survival }) => {
    const steps = survival?.curve ?? [];
    const points = steps.map(({ time, survival, atRisk, events }, index) => ({
      minutes: time / 60,
      passed: 100 * (1 - survival),
      censored: atRisk - events > (steps[index + 1]?.atRisk ?? 0),
    }));
    return { ...levelSeries(design, outcome, level), points };
  });
  const key = legend(curves, 56);
  const horizon = [(outcome.horizon ?? 0) / 60];
  return {
    width: WIDTH,
    height: 290 + key.marginTop,
    marginTop: key.marginTop + 6,
    marginLeft: 56,
    marginRight: 30,
    marginBottom: 42,
    x: { ...AXIS, label: "Minutes on the task", zero: true, nice: true },
    y: { ...AXIS, domain: [0, 100], label: "Attempts that have passed (%)", ticks: 5 },
    marks: [
      gridY({ ticks: 5 }),
      ruleX(horizon, { strokeDasharray: "3 3", strokeOpacity: 0.6 }),
      text(horizon, { x: (minutes: number) => minutes, y: 100, text: () => "Horizon", dy: -9, fontSize: 11 }),
      curves.map(({ colour: stroke, points }) => {
        const place = { x: "minutes", y: "passed" };
        const censored = points.filter((point) => point.censored);
        return [
          line([{ minutes: 0, passed: 0 }, ...points], {
            ...place,
            curve: "step-after",
            stroke,
            strokeWidth: 2,
          }),
          ruleX(spreadOver(censored, MARKS_DRAWN), {
            x: "minutes",
            y1: ({ passed }) => passed - 1.6,
            y2: ({ passed }) => passed + 1.6,
            stroke,
          }),
        ];
      }),
      ruleY([0]),
      key.marks,
    ],
  };
}
