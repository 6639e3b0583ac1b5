import { textTable } from "@/lib/base/shared/text-table";
import type { Estimate, Measures } from "./measures";
import type { GoalReport, ReportRow } from "./report";

export interface ReportTable {
  caption: string;
  header: string[];
  rows: { cells: string[]; control: boolean }[];
  source: ReportRow[];
}

/** A table for each agent and judge, in the words that both the terminal and the page show. */
export function reportTables({ rows, settings }: GoalReport): ReportTable[] {
  const header = [
    "Rounds",
    "Judged against",
    "Goals",
    "Top score",
    `Hit@${settings.k}`,
    "Bugs found",
    "With evidence",
    "Agent tokens",
    "Judge tokens",
  ];
  return [...new Set(rows.map(caption))].map((name) => {
    const source = rows.filter((row) => caption(row) === name);
    return { caption: name, header, rows: source.flatMap(tableRows), source };
  });
}

function caption({ agent, judge, rehearsal }: ReportRow): string {
  return `${agent}, judged by ${judge}${rehearsal ? " (not a real result)" : ""}`;
}

function tableRows(row: ReportRow): ReportTable["rows"] {
  const left = (["failed", "unfinished"] as const)
    .filter((status) => row[status] > 0)
    .map((status) => `${row[status]} ${status}`);
  const own = [
    row.rounds === 0 ? "0 (name alone)" : String(row.rounds),
    "its own bugs",
    `${row.complete}${left.length > 0 ? ` (+${left.join(", ")})` : ""}`,
    ...measureCells(row.measures),
    `${row.insightsWithEvidence} of ${row.insights}`,
    row.tokens?.agent.toLocaleString("en") ?? "–",
    row.tokens?.judge.toLocaleString("en") ?? "–",
  ];
  const control = ["", "another goal's", "", ...measureCells(row.control), "", "", ""];
  return [{ cells: own, control: false }, ...(row.control ? [{ cells: control, control: true }] : [])];
}

function measureCells(measures: Measures<Estimate> | null): string[] {
  if (!measures) return ["–", "–", "–"];
  const cell = ({ mean, interval }: Estimate, show: (value: number) => string, unit = ""): string =>
    `${show(mean)}${unit}${interval ? ` [${interval.map(show).join(", ")}]` : ""}`;
  const percent = (value: number): string => (100 * value).toFixed(0);
  return [
    cell(measures.topScore, (value) => value.toFixed(2)),
    cell(measures.hitAtK, percent, "%"),
    cell(measures.bugsFound, percent, "%"),
  ];
}

export function methodNote({ settings, spent }: GoalReport): string {
  const evidence = settings.requireEvidence ? " Insights without checked evidence do not count." : "";
  return (
    `A hit is a score of ${settings.hitScore} or more, out of 5, among the first ${settings.k} insights.${evidence} ` +
    "Brackets are 95% bootstrap intervals over goals, and tokens are means for a goal. " +
    `In all: ${spent.tokens.toLocaleString("en")} tokens in ${spent.calls} calls, of which ${spent.failedCalls} failed. ` +
    `The models gave their names as: ${spent.reportedModels.join(", ") || "none answered"}.`
  );
}

export function reportText(report: GoalReport): string {
  const tables = reportTables(report).map(
    ({ caption, header, rows }) => `${caption}\n${textTable([header, ...rows.map(({ cells }) => cells)])}`,
  );
  return [
    ...tables,
    [methodNote(report), ...report.warnings.map((warning) => `Note: ${warning}`)].join("\n"),
  ].join("\n\n");
}
