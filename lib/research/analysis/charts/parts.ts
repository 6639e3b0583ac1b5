import { dot, type Markish, type PlotOptions, type ScaleOptions, text } from "@observablehq/plot";
import type { DataSummary } from "../measures/participants";
import type { Series } from "../view/series";
import { LINE_HEIGHT, textHeight, textWidth, wrapped } from "./lettering";

/** At a page's text width of 17 cm, this makes the lettering 8 points. */
export const WIDTH = 720;
/** A longer label of a row goes on in the next line. */
const LABEL_WIDTH = 212;
const LEGEND_GAP = 8;
const STAMP_LINE = 12;
const AXIS_MARGIN = 42;

/** A y axis of rows, which marks address by index, so that two rows may share a label. */
export function rowAxis(
  labels: string[],
  leastRowHeight: number,
): { layout: { y: ScaleOptions; marginLeft: number }; rowsHeight: number } {
  const ticks = labels.map((label) => wrapped(label, LABEL_WIDTH));
  const rowHeight = ticks.reduce((most, tick) => Math.max(most, textHeight(tick) + 8), leastRowHeight);
  const y: ScaleOptions = {
    type: "band",
    domain: labels.map((_, index) => index),
    tickFormat: (index: number) => ticks[index] ?? "",
    tickSize: 0,
    label: null,
    padding: 0.3,
  };
  return { layout: { y, marginLeft: textWidth(ticks) + 24 }, rowsHeight: rowHeight * labels.length };
}

/** The title under an x axis, and the margin that holds it. */
export function axisTitle(title: string, marginLeft: number): { label: string; marginBottom: number } {
  const label = wrapped(title, WIDTH - marginLeft);
  return { label, marginBottom: AXIS_MARGIN + textHeight(label) - LINE_HEIGHT };
}

/** Drawn in the top margin, so that it is part of the downloaded file. */
export function legend(series: Series[], marginLeft: number): { marks: Markish[]; marginTop: number } {
  const room = WIDTH - marginLeft;
  let [x, top, bottom] = [0, 0, LINE_HEIGHT + LEGEND_GAP];
  const placed = series.map((item) => {
    const label = wrapped(item.label, room - 34);
    const width = textWidth([label]) + 34;
    if (x > 0 && x + width > room) [x, top] = [0, bottom];
    x += width;
    bottom = Math.max(bottom, top + textHeight(label) + LEGEND_GAP);
    return { ...item, label, dx: x - width + 5, top };
  });
  const marginTop = bottom + 16;
  const marks = placed.flatMap(({ label, colour, hollow, dx, top }) => {
    const [frameAnchor, dy] = ["top-left", 10 + top - marginTop] as const;
    const middle = dy + (textHeight(label) - LINE_HEIGHT) / 2;
    return [
      dot([0], { frameAnchor, dx, dy, r: 4.5, stroke: colour, fill: hollow ? "none" : colour }),
      text([label], { frameAnchor, dx: dx + 11, dy: middle, lineAnchor: "middle" }),
    ];
  });
  return { marks, marginTop };
}

/** A downloaded chart travels without the page's warnings, so it says for itself when its data is not real. */
export function stamped(options: PlotOptions, { modes, rehearsal }: DataSummary): PlotOptions {
  const facts = [
    ...modes.filter((mode) => mode !== "live").map((mode) => `${mode} data`),
    ...(rehearsal ? ["rehearsal model"] : []),
  ];
  if (facts.length === 0) return options;
  const { marks = [], height = 0, marginRight = 20 } = options;
  const marginBottom = (options.marginBottom ?? 30) + STAMP_LINE;
  const place = { frameAnchor: "bottom-right", dx: marginRight - 2, dy: marginBottom - 3 } as const;
  return {
    ...options,
    height: height + STAMP_LINE,
    marginBottom,
    x: { ...options.x, labelOffset: marginBottom - STAMP_LINE - 3 },
    marks: [marks, text([facts.join(", ")], { ...place, fontSize: 10, fillOpacity: 0.7 })],
  };
}
