import { type Cell, csvLines, csvRows } from "@/lib/research/export/csv";
import type { Piece } from "@/lib/research/export/piece";
import type { Analysis } from "../comparisons/analyse";
import { compareOutcomes } from "../comparisons/compare";

const OBSERVATION_COLUMNS = [
  ...["outcome", "participant_id", "level", "period", "task"],
  ...["value", "ending", "pretest"],
];
const COMPARISON_COLUMNS = [
  ...["outcome", "family", "level", "against", "design", "adjusted_for", "horizon", "confounded"],
  ...["n", "estimate", "se", "df", "p", "p_holm", "lower", "upper", "d"],
];

/** What the scripts read: the values that each model was fitted to, and the report's results to check against. */
export function scriptTables({ listed, declared }: Analysis): Piece[] {
  const { comparisons, outcomes } = compareOutcomes(listed, declared);
  const observations = listed.flatMap(({ outcome }) =>
    outcome.observations.map(({ participant, ...rest }) => ({
      outcome: outcome.id,
      participant_id: participant,
      ...rest,
    })),
  );
  const results = comparisons.map(
    ({ adjustedFor, pHolm, interval, effectSize, ifNeverPassing, ...rest }) => ({
      ...rest,
      adjusted_for: adjustedFor.join(" "),
      horizon: outcomes.find(({ id }) => id === rest.outcome)?.horizon ?? null,
      p_holm: pHolm,
      lower: interval?.[0] ?? null,
      upper: interval?.[1] ?? null,
      d: effectSize,
    }),
  );
  return [
    table("observations.csv", OBSERVATION_COLUMNS, observations),
    table("comparisons.csv", COMPARISON_COLUMNS, results),
  ];
}

function table(file: string, columns: string[], rows: Record<string, Cell | undefined>[]): Piece {
  return { file, text: csvLines([columns]) + csvRows(columns, rows) };
}
