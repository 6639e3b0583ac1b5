import { dot, gridY, line, type PlotOptions, ruleX, ruleY, text } from "@observablehq/plot";
import { legend, WIDTH } from "@/lib/research/analysis/charts/parts";
import { each, escapeHtml, svgDownloadLink } from "@/lib/research/analysis/html/markup";
import { htmlPage } from "@/lib/research/analysis/html/page";
import { renderChart } from "@/lib/research/analysis/html/render-chart";
import { captionHtml, tableHtml } from "@/lib/research/analysis/html/report-html";
import type { Power } from "../power";
import { percentage, powerWords } from "./power-words";

const AXIS = { labelAnchor: "center", labelArrow: "none", tickSize: 0 } as const;

export function powerPage(power: Power): string {
  const { title } = powerWords(power);
  return htmlPage({ title, body: `<h1>${escapeHtml(title)}</h1>${powerBody(power)}` });
}

/** Everything under the title, for an element with the class `report`. */
export function powerBody(power: Power): string {
  const { title, findings, warnings, method, table } = powerWords(power);
  const paragraphs = (texts: string[], kind: string): string =>
    each(texts, (words) => `<p class="${kind}">${escapeHtml(words)}</p>`);
  const caption = `${title}, by the number of participants. Bars are the simulation's 95% intervals.`;
  const svg = renderChart({ ...powerChart(power), ariaLabel: caption });
  return `${paragraphs(findings, "finding")}${paragraphs(warnings, "warning")}
<figure>${captionHtml("Figure 1.", caption, svgDownloadLink(svg, "power.svg"))}${svg}</figure>
${paragraphs(method, "soft")}${tableHtml(table, 1)}`;
}

function powerChart({ outcome, curves, target }: Power): PlotOptions {
  const key = legend(
    outcome.levels.map(({ label, colour }) => ({
      label: `${label} against ${outcome.against.label}`,
      colour,
    })),
    56,
  );
  const marks = curves.map(({ points }, level) => {
    const colour = outcome.levels[level]?.colour;
    const rows = points.map(({ participants: x, power, interval: [low, high] }) => ({
      x,
      y: 100 * power,
      low: 100 * low,
      high: 100 * high,
    }));
    return [
      line(rows, { x: "x", y: "y", stroke: colour, strokeWidth: 2 }),
      ruleX(rows, { x: "x", y1: "low", y2: "high", stroke: colour }),
      dot(rows, { x: "x", y: "y", r: 3, fill: colour }),
    ];
  });
  return {
    width: WIDTH,
    height: 290 + key.marginTop,
    marginTop: key.marginTop,
    marginLeft: 56,
    marginRight: 24,
    marginBottom: 42,
    x: { ...AXIS, label: "Participants in all arms together", zero: true, nice: true, tickFormat: "d" },
    y: { ...AXIS, domain: [0, 100], label: "Power (%)", ticks: 5 },
    marks: [
      gridY({ ticks: 5 }),
      ruleY([100 * target], { strokeDasharray: "3 3", strokeOpacity: 0.6 }),
      text([`Target: ${percentage(target)}`], {
        frameAnchor: "left",
        y: 100 * target,
        dx: 6,
        dy: -9,
        fontSize: 11,
      }),
      marks,
      ruleY([0]),
      key.marks,
    ],
  };
}
