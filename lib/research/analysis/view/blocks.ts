import type { OutcomeSummary } from "../comparisons/compare";
import type { Explained } from "../data/sample";
import type { Timeline } from "../measures/use";
import type { Series } from "./series";

/** Numbered by their place here, present or not, so that Figures 3, 4 and 5 are the paper's 3, 4 and 5. */
export const FIGURE_NAMES = [
  "flow",
  "effects",
  "productivity",
  "preference",
  "timelines",
  "funnel",
  "authorship",
  "disruption",
  "progress",
  "moments",
] as const;
export type FigureName = (typeof FIGURE_NAMES)[number];

export const SUGGESTION_STAGES = { expanded: "Expanded", used: "Used", inFinalCode: "In the final code" };
export const AUTHOR_NAMES = {
  starter: "Starter",
  typed: "Typed",
  assistant: "From the assistant",
  pasted: "Pasted from elsewhere",
  unknown: "Unknown",
};

export type Cell = string | Series;

export interface Table {
  kind: "table";
  caption: string;
  header: string[];
  rows: Cell[][];
  /** The places of the columns that hold words, not figures. The first, unless set. */
  words?: number[];
  note?: string;
}

interface Quote {
  text: string;
  source: string;
}

/** The report as a reader meets it. All text is plain: the page and the terminal each make it safe. */
export type Block = Table | Passage;

export type Passage =
  | { kind: "text" | "explanation" | "finding" | "note" | "warning"; text: string }
  | { kind: "outcomeFigure"; outcome: OutcomeSummary; number: number; caption: string }
  | { kind: "folded"; summary: string; blocks: Passage[] }
  | { kind: "figure"; name: FigureName; caption: string }
  | { kind: "timelines"; name: string; series: Series; timelines: Timeline[] }
  | { kind: "quotes"; heading: string; groups: { series: Series; quotes: Quote[] }[] };

export interface Section {
  id: string;
  title: string;
  blocks: Block[];
}

/** Leaves out tables with no rows, and says each explanation once. */
export function section(id: string, title: string, parts: (Block | Block[] | false)[]): Section {
  const said = new Set<string>();
  const blocks = parts.flat().filter((block): block is Block => {
    if (!block) return false;
    if (block.kind === "explanation") return !said.has(block.text) && Boolean(said.add(block.text));
    return block.kind !== "table" || block.rows.length > 0;
  });
  return { id, title, blocks };
}

export function table(parts: Omit<Table, "kind">): Table {
  return { kind: "table", ...parts };
}

export function explained({ explanations }: Explained, subject?: string): Block[] {
  return explanations.map((text) => ({ kind: "explanation", text: subject ? `${subject}: ${text}` : text }));
}
