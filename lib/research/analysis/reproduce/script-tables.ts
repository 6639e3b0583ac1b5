import { z } from "zod";
import { type Cell, csvLines, csvRows } from "@/lib/research/export/csv";
import type { Piece } from "@/lib/research/export/piece";
import {
  decimal,
  defineTable,
  integer,
  marks,
  orEmpty,
  participantId,
  text,
} from "@/lib/research/export/tables/define-table";
import type { Analysis } from "../comparisons/analyse";
import { compareOutcomes } from "../comparisons/compare";

const outcome = text("The outcome's id.");
const level = text("The condition, or the arm where the arm is the treatment.");
const figure = (description: string): z.ZodNullable<z.ZodNumber> => orEmpty(decimal(description));

/** What the scripts read. */
export const SCRIPT_TABLES = {
  observations: defineTable(
    "A value that one of the report's models is fitted to. Practice and excluded participants are left out.",
    ["outcome", "participant_id", "period", "task"],
    {
      outcome,
      participant_id: participantId,
      level,
      period: orEmpty(integer("The period that it was measured in or after.")),
      task: orEmpty(text("The task that it was measured on or after.")),
      value: decimal(
        "A percentage, seconds or an answer. For completed, 0 or the number of tasks in a period.",
      ),
      ending: orEmpty(
        z.enum(["passed", "ran_out", "gave_up"]).describe("For time to pass. The last two are censored."),
      ),
      pretest: figure(
        "The participant's mean before any treatment. A model gives the mean to anyone with none.",
      ),
      mode: orEmpty(marks.mode),
      excluded: marks.excluded,
    },
  ),
  comparisons: defineTable("A comparison in the report.", ["outcome", "level", "against"], {
    outcome,
    family: z
      .enum(["primary", "secondary", "exploratory"])
      .describe("Which comparisons it is corrected with."),
    level,
    against: text("What the level is compared with."),
    design: z.enum(["within", "between"]).describe("Within participants, each has their own intercept."),
    adjusted_for: text("The model's other terms: any of period, task and pretest."),
    horizon: figure("For time to pass, the seconds that the means are restricted to."),
    confounded: orEmpty(text("What the comparison cannot be separated from. It then has no figures.")),
    n: integer("People. Within participants, those who have both levels."),
    estimate: figure("The level minus what it is compared with."),
    se: figure("The CR2 standard error, clustered by participant."),
    df: figure("Satterthwaite's degrees of freedom."),
    p: figure("Two-sided."),
    p_holm: figure("Corrected within the family, unless that is exploratory."),
    lower: figure("The lower end of the 95% interval."),
    upper: figure("The upper end of the 95% interval."),
    d: figure("The estimate over the pooled standard deviation of participants' means."),
  }),
};
type Name = keyof typeof SCRIPT_TABLES;

export function scriptTables({ listed, declared, sample }: Analysis): Piece[] {
  const { comparisons, outcomes } = compareOutcomes(listed, declared);
  const modes = new Map(sample.attempts.map((row) => [row.participant_id, row.mode]));
  const observations = listed.flatMap(({ outcome }) =>
    outcome.observations.map(({ participant, ending = null, ...rest }) => ({
      ...rest,
      outcome: outcome.id,
      participant_id: participant,
      ending,
      mode: modes.get(participant) ?? null,
      excluded: false,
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
  return [scriptTable("observations", observations), scriptTable("comparisons", results)];
}

export function scriptTable<Own extends Name>(
  name: Own,
  rows: z.output<(typeof SCRIPT_TABLES)[Own]["row"]>[],
): Piece {
  const columns = Object.keys(SCRIPT_TABLES[name].row.shape);
  return {
    file: `${name}.csv`,
    text: csvLines([columns]) + csvRows(columns, rows as Record<string, Cell>[]),
  };
}
