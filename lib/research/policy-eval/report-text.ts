import { textTable } from "@/lib/base/shared/text-table";
import type { Estimate } from "./bootstrap";
import type { Comparison, PolicyReport, PolicyRow } from "./report";

type Column = [heading: string, figure: keyof PolicyRow["intervals"], digits: number];

/** Split so that each table fits a terminal. */
const TABLES: Column[][] = [
  [
    ["Interruptions an hour", "interruptionsPerHour", 1],
    ["Overtaken by typing", "overtakenShare", 2],
  ],
  [
    ["Precision", "precision", 2],
    ["Recall", "recall", 2],
    ["F1", "f1", 3],
  ],
  [
    ["Decision Quality", "idq", 2],
    ["Context Grounding", "contextGrounding", 2],
    ["Learning Lift", "learningLift", 3],
  ],
];

function show({ value, interval }: Estimate, digits: number): string {
  if (value === null) return "n/a";
  return (
    value.toFixed(digits) + (interval ? ` [${interval.map((end) => end.toFixed(digits)).join(", ")}]` : "")
  );
}

function tableOf(rows: PolicyRow[], columns: Column[]): string[] {
  if (rows.every((row) => columns.every(([, figure]) => row[figure] === null))) return [];
  const cells = rows.map((row) => [
    row.name,
    ...columns.map(([, figure, digits]) =>
      show({ value: row[figure], interval: row.intervals[figure] }, digits),
    ),
  ]);
  return [textTable([["Policy", ...columns.map(([heading]) => heading)], ...cells])];
}

function verdict({ policy, against, f1Difference, interruptionRatio, aimMet }: Comparison): string {
  const doubt = aimMet && (f1Difference.interval?.[0] ?? 0) <= 0 ? ", but the gain in F1 may be chance" : "";
  return (
    `${policy} against ${against}: F1 differs by ${show(f1Difference, 3)}, with ` +
    `${show(interruptionRatio, 2)} times the interruptions.\n` +
    `  The aim, a higher F1 with at most half the interruptions, is ${aimMet ? "met" : "missed"}${doubt}.`
  );
}

export function reportText(report: PolicyReport): string {
  const { people, hours, labels, latencySeconds } = report;
  const tuned = Object.entries(report.tuned).map(([name, weights]) => {
    const settings = Object.entries(weights).map(([key, value]) => `${key}: ${value}`);
    return `Tuned on everybody, ${name} would use: ${settings.join(", ")}.`;
  });
  return [
    `People: ${people}. Hours of work: ${hours.toFixed(1)}. Labels for help: ${labels.help}, and ` +
      `${labels.disputed} disputed. Model latency: ${latencySeconds} s.`,
    ...TABLES.flatMap((columns) => tableOf(report.policies, columns)),
    ...report.comparisons.map(verdict),
    ["Brackets are 95% bootstrap intervals over people.", ...report.notes, ...tuned].join("\n"),
  ].join("\n\n");
}
