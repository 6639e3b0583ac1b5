import type { PlotOptions } from "@observablehq/plot";
import { counted } from "@/lib/base/shared/counted";
import { FIGURES } from "../charts/figures";
import { outcomeChart } from "../charts/outcomes";
import { stamped } from "../charts/parts";
import { spreadOver, timelineChart } from "../charts/timelines";
import type { Report } from "../measures/report";
import { type Block, type Cell, FIGURE_NAMES, type Passage, type Table } from "../view/blocks";
import { whole } from "../view/format";
import { outline } from "../view/outline";
import { each, escapeHtml, svgDownloadLink } from "./markup";
import { htmlPage } from "./page";
import { renderChart } from "./render-chart";

/** More than this in one condition makes the file slow to open. The JSON has them all. */
const TIMELINES_DRAWN = 60;

export function reportPage(report: Report): string {
  const { title } = outline(report);
  return htmlPage({ title, body: `<h1>${escapeHtml(title)}</h1>${reportBody(report)}` });
}

/** Everything under the title, for an element with the class `report`. */
export function reportBody(report: Report): string {
  const { summary, warnings, main, further } = outline(report);
  const sections = [...main, ...further];
  const tables = sections.flatMap(({ blocks }) => blocks).filter((block) => block.kind === "table");
  const blockHtml = (block: Block): string =>
    block.kind === "table" ? tableHtml(block, tables.indexOf(block) + 1) : otherHtml(block, report);
  return `<p class="soft">${escapeHtml(summary)}</p>
${each(warnings, (warning) => `<p class="warning">${escapeHtml(warning)}</p>`)}
<nav aria-label="Sections of the report">${each(sections, ({ id, title }) => `<a href="#${id}">${title}</a>`)}</nav>
${each(sections, ({ id, title, blocks }) => `<section><h2 id="${id}">${title}</h2>${each(blocks, blockHtml)}</section>\n`)}`;
}

function otherHtml(block: Passage, report: Report): string {
  const chart = (options: PlotOptions, name: string, number: string, caption: string): string => {
    const svg = renderChart(stamped({ ...options, ariaLabel: caption }, report.data));
    return `<figure>${captionHtml(number, caption, svgDownloadLink(svg, `${name}.svg`))}${svg}</figure>`;
  };
  switch (block.kind) {
    case "text":
      return `<p>${escapeHtml(block.text)}</p>`;
    case "explanation":
      return `<p class="lacking">${escapeHtml(block.text)}</p>`;
    case "finding":
    case "note":
    case "warning":
      return `<p class="${block.kind}">${escapeHtml(block.text)}</p>`;
    case "outcomeFigure": {
      const { outcome, number, caption } = block;
      const name = `figure-R${number}-${outcome.id.replace(/[^\w-]+/g, "-")}`;
      return chart(outcomeChart(report.design, outcome), name, `Figure R${number}.`, caption);
    }
    case "folded":
      return `<details><summary>${escapeHtml(block.summary)}</summary>${each(block.blocks, (own) => otherHtml(own, report))}</details>`;
    case "figure": {
      const number = FIGURE_NAMES.indexOf(block.name) + 1;
      return chart(
        FIGURES[block.name](report),
        `figure-${number}-${block.name}`,
        `Figure ${number}.`,
        block.caption,
      );
    }
    case "timelines": {
      const { name, series, timelines: all } = block;
      const timelines = spreadOver(all, TIMELINES_DRAWN);
      const which =
        timelines.length < all.length
          ? `${timelines.length} of ${whole(all.length)} periods, evenly spread`
          : "Every period";
      const figure = chart(
        timelineChart([{ ...series, timelines }]),
        `timelines-${name}`,
        "",
        `${which}, the busiest first.`,
      );
      return `<details class="screen-only"><summary>${cellHtml(series)} <span class="soft">· ${counted(timelines.length, "timeline")}</span></summary>${figure}</details>`;
    }
    case "quotes":
      return `<h3>${escapeHtml(block.heading)}</h3>${each(block.groups, ({ series, quotes }) => {
        const list = each(
          quotes,
          ({ text, source }) =>
            `<blockquote>${escapeHtml(text)}<cite>${escapeHtml(source)}</cite></blockquote>`,
        );
        return `<details><summary>${cellHtml(series)} <span class="soft">· ${counted(quotes.length, "answer")}</span></summary>${list}</details>`;
      })}`;
  }
}

export function captionHtml(number: string, caption: string, link = ""): string {
  return `<figcaption><span><b>${number}</b> ${escapeHtml(caption)}</span>${link}</figcaption>`;
}

function cellHtml(cell: Cell): string {
  if (typeof cell === "string") return escapeHtml(cell);
  return `<span class="keyed"><span class="key" style="background:${cell.colour}"></span>${escapeHtml(cell.label)}</span>`;
}

export function tableHtml({ caption, header, rows, words = [0], note }: Table, number: number): string {
  const align = (column: number): string => (words.includes(column) ? "" : ' class="number"');
  // An empty first cell continues the row above.
  const grouped = rows.some(([first]) => first === "");
  const body = each(rows, (cells, index) => {
    const opening = grouped && index > 0 && cells[0] !== "" ? '<tr class="group">' : "<tr>";
    return `${opening}${each(cells, (cell, column) => `<td${align(column)}>${cellHtml(cell)}</td>`)}</tr>`;
  });
  const head = each(header, (name, column) => `<th scope="col"${align(column)}>${escapeHtml(name)}</th>`);
  return `<figure>${captionHtml(`Table ${number}.`, caption)}<div class="scroll" tabindex="0">
<table aria-label="${escapeHtml(caption)}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>
${note ? `<p class="note">${escapeHtml(note)}</p>` : ""}</figure>`;
}
