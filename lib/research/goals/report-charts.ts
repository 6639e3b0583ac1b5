import { dot, gridY, line, type Markish, ruleX } from "@observablehq/plot";
import { legend } from "@/lib/research/analysis/charts/parts";
import { each, escapeHtml, svgDownloadLink } from "@/lib/research/analysis/html/markup";
import { renderChart } from "@/lib/research/analysis/html/render-chart";
import type { Measures } from "./measures";
import type { ReportRow } from "./report";

const MARGIN_LEFT = 60;
const SERIES = [
  { key: "control", label: "Another goal's bugs", colour: "#8b94a3", dx: 4 },
  { key: "measures", label: "Its own bugs", colour: "#2b7bd6", dx: -4 },
] as const;

/** Each measure by budget for one agent and judge, beside its control. */
export function chartsHtml(rows: ReportRow[], k: number): string {
  const titles: [keyof Measures<unknown>, string][] = [
    ["topScore", "Mean top score"],
    ["hitAtK", `Hit@${k}`],
    ["bugsFound", "Bugs found"],
  ];
  const figures = each(titles, ([measure, name]) => {
    const title = rows.some((row) => row.rehearsal) ? `${name} (not a real result)` : name;
    const svg = chart(rows, measure, title);
    return `<figure><figcaption><b>${escapeHtml(title)}</b>${svgDownloadLink(svg, `${measure}.svg`)}</figcaption>${svg}</figure>`;
  });
  return `<div class="charts">${figures}</div>`;
}

function chart(rows: ReportRow[], measure: keyof Measures<unknown>, title: string): string {
  const marks = SERIES.flatMap(({ key, colour, dx }): Markish[] => {
    const points = rows.flatMap((row) => {
      const estimate = row[key]?.[measure];
      if (!estimate) return [];
      const [low, high] = estimate.interval ?? [estimate.mean, estimate.mean];
      return { rounds: row.rounds, mean: estimate.mean, low, high };
    });
    return [
      ruleX(points, { x: "rounds", y1: "low", y2: "high", stroke: colour, dx }),
      line(points, { x: "rounds", y: "mean", stroke: colour, dx }),
      dot(points, { x: "rounds", y: "mean", fill: colour, r: 4, dx }),
    ];
  });
  const y =
    measure === "topScore" ? { domain: [1, 5], tickFormat: "d" } : { domain: [0, 1], tickFormat: "%" };
  const key = legend(SERIES.toReversed(), MARGIN_LEFT);
  return renderChart({
    width: 330,
    height: 240,
    marginTop: key.marginTop,
    marginLeft: MARGIN_LEFT,
    marginBottom: 40,
    ariaLabel: `${title} by rounds of exploration, with 95% intervals`,
    x: { type: "point", domain: rows.map((row) => row.rounds), label: "Rounds of exploration" },
    y: { ...y, ticks: 4, label: title, labelAnchor: "center", labelArrow: "none", inset: 6 },
    marks: [gridY({ ticks: 4 }), ...marks, key.marks],
  });
}
