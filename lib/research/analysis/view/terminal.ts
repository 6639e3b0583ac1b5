import { printable } from "@/lib/base/shared/printable";
import { textTable } from "@/lib/base/shared/text-table";
import { clipped } from "../data/questions";
import type { Report } from "../measures/report";
import type { Block, Table } from "./blocks";
import { outline } from "./outline";

const PROSE_WIDTH = 100;
const CELL_WIDTH = 56;

/** The main sections, as plain text. */
export function reportText(report: Report): string {
  const { title, summary, warnings, main, further } = outline(report);
  const paragraphs = [
    [printable(title), wrapped(summary), ...warnings.map((warning) => wrapped(`! ${warning}`))].join("\n"),
    ...main.flatMap(({ title, blocks }) => [
      `${title}\n${"═".repeat(title.length)}`,
      ...blocks.flatMap(blockText),
    ]),
    wrapped(
      `--html FILE and --json add the figures${further.length > 0 ? " and: " : ""}${further.map(({ title }) => title.toLowerCase()).join("; ")}.`,
    ),
  ];
  return paragraphs.join("\n\n");
}

function blockText(block: Block): string | [] {
  if (block.kind === "table") return tableText(block);
  if (block.kind === "warning") return wrapped(`! ${block.text}`);
  return "text" in block ? wrapped(block.text) : [];
}

export function tableText({ caption, header, rows, words = [0] }: Table): string {
  const lines = [header, ...rows].map((cells) =>
    cells.map((cell) => clipped(printable(typeof cell === "string" ? cell : cell.label), CELL_WIDTH)),
  );
  const aligned = textTable(lines, (column) => !words.includes(column)).split("\n");
  return [wrapped(caption), ...aligned.map((line) => `  ${line}`)].join("\n");
}

export function wrapped(text: string): string {
  return printable(text)
    .replace(new RegExp(`(.{1,${PROSE_WIDTH}})(?: |$)`, "g"), "$1\n")
    .trimEnd();
}
