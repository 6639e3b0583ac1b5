import { counted } from "@/lib/base/shared/counted";
import { each, escapeHtml } from "@/lib/research/analysis/html/markup";
import { htmlPage } from "@/lib/research/analysis/html/page";
import type { GoalReport, TrialDetail } from "./report";
import { chartsHtml } from "./report-charts";
import { methodNote, type ReportTable, reportTables } from "./report-table";

const STYLE = `
.report { max-width: 1040px; }
.report .control td { padding-top: 0; color: var(--soft); }
.report .charts { display: flex; flex-wrap: wrap; gap: 0 24px; }
.report .charts figure { flex: 1 1 280px; margin: 8px 0; }
.report .insights { table-layout: fixed; overflow-wrap: anywhere; }
.report .insights th:is(:first-child, :last-child) { width: 3.5em; }
.report .insights th:nth-child(2) { width: 58%; }
.report .insights p { margin: 2px 0; }
.report code { white-space: pre-wrap; }`;

export function reportHtml(report: GoalReport): string {
  const section = (table: ReportTable): string =>
    `<h2>${escapeHtml(table.caption)}</h2>${chartsHtml(table.source, report.settings.k)}${tableHtml(table)}`;
  const body = `<h1>Goal benchmark</h1>
<p class="soft">${escapeHtml(methodNote(report))}</p>
${each(report.warnings, (warning) => `<p class="warning">${escapeHtml(warning)}</p>`)}
${each(reportTables(report), section)}
<h2>Insights and the bugs that they match best</h2>
${each(report.goals, goalHtml)}`;
  return htmlPage({ title: "Goal benchmark", body, style: STYLE });
}

function headerHtml(names: string[]): string {
  return `<tr>${each(names, (name) => `<th scope="col">${escapeHtml(name)}</th>`)}</tr>`;
}

function tableHtml({ header, rows }: ReportTable): string {
  const body = each(
    rows,
    ({ cells, control }) =>
      `<tr class="${control ? "control" : "group"}">${each(cells, (cell) => `<td>${escapeHtml(cell)}</td>`)}</tr>`,
  );
  return `<div class="scroll"><table>${headerHtml(header)}${body}</table></div>`;
}

function goalHtml({ title, base, bugs, trials }: GoalReport["goals"][number], index: number): string {
  return `<details${index === 0 ? " open" : ""}><summary>${escapeHtml(title)} <span class="soft">at ${escapeHtml(base.slice(0, 7))}</span></summary>
<ul>${each(bugs, (bug) => `<li>${escapeHtml(bug.summary)}</li>`)}</ul>${each(trials, trialHtml)}</details>\n`;
}

function trialHtml({ agent, judge, rounds, status, error, insights }: TrialDetail): string {
  const heading = `<h3>${counted(rounds, "round")} <span class="soft">· ${escapeHtml(agent)}, judged by ${escapeHtml(judge)}</span></h3>`;
  const problem =
    status === "complete"
      ? ""
      : `<p class="warning">This trial ${status === "failed" ? "failed" : "is unfinished"}. ${escapeHtml(error ?? "")}</p>`;
  if (insights.length === 0) return heading + (problem || "<p>No insights.</p>");
  const header = headerHtml(["Rank", "Insight", "Best-matching bug", "Score"]);
  return `${heading}${problem}<table class="insights">${header}${each(insights, insightHtml)}</table>`;
}

function insightHtml(
  { title, explanation, evidence, rejectedEvidence, best }: TrialDetail["insights"][number],
  index: number,
): string {
  const quotes = each(
    evidence,
    ({ path, startLine, quote }) =>
      `<p><span class="soft">${escapeHtml(`${path}:${startLine}`)}</span> <code>${escapeHtml(quote)}</code></p>`,
  );
  const notes = [
    evidence.length === 0 ? "No checked evidence." : "",
    rejectedEvidence > 0 ? `Quotations not found in the code: ${rejectedEvidence}.` : "",
  ];
  const bug = !best
    ? "Not judged"
    : best.score === 1
      ? '<span class="soft">None is relevant</span>'
      : escapeHtml(best.bug);
  return `<tr class="group"><td>${index + 1}</td><td><b>${escapeHtml(title)}</b><p>${escapeHtml(explanation)}</p>${quotes}<p class="soft">${notes.join(" ")}</p></td><td>${bug}</td><td>${best?.score ?? "–"}</td></tr>`;
}
