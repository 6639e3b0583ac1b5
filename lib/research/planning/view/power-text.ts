import { tableText, wrapped } from "@/lib/research/analysis/view/terminal";
import type { Power } from "../power";
import { powerWords } from "./power-words";

const BAR_WIDTH = 25;
/** More bars than this do not fit beside each other in a terminal. */
const MOST_BARS = 3;

/** The result as plain text, with a bar for each figure. */
export function powerText(power: Power): string {
  const { title, findings, warnings, method, table } = powerWords(power);
  const bar = (level: number, place: number): string => {
    const filled = Math.round(BAR_WIDTH * (power.curves[level]?.points[place]?.power ?? 0));
    return power.curves.length > MOST_BARS ? "" : ` ${"█".repeat(filled).padEnd(BAR_WIDTH, "·")}`;
  };
  const rows = table.rows.map(([size = "", ...cells], place) => [
    size,
    ...cells.map((cell, level) => `${cell}`.padStart(6) + bar(level, place)),
  ]);
  return [
    wrapped(title),
    ...findings.map(wrapped),
    ...warnings.map((warning) => wrapped(`! ${warning}`)),
    tableText({ ...table, rows, words: power.curves.map((_, level) => level + 1) }),
    ...[...method, table.note ?? ""].map(wrapped),
  ].join("\n\n");
}
