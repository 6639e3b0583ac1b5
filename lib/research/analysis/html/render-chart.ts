import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { escapeHtml } from "./markup";

/**
 * A standalone SVG. Text and axes use `currentColor`: the page's ink when inline, black in a file of its own.
 * Leave out Plot's `title`, `caption` and `legend`, which are HTML, and label the marks directly.
 */
export function renderChart(options: PlotOptions): string {
  const page = parseHTML("<!doctype html><html><body></body></html>");
  // linkedom leaves & and < in attributes as they are, which a browser accepts inline but not in an SVG file.
  const ariaLabel = escapeHtml(options.ariaLabel ?? "Chart");
  const svg = plot({ ...options, ariaLabel, document: page.document, figure: false });
  svg.querySelector("style")?.remove();
  // Plot names its groups for debugging; a screen reader should meet one image with one label.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("role", "img");
  svg.setAttribute("font-family", "Inter, 'Helvetica Neue', Arial, sans-serif");
  svg.setAttribute("font-size", "12");
  return svg.outerHTML.replace(/[^\P{Cc}\n]/gu, " ");
}
