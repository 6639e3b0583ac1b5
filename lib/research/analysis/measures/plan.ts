import { groupBy } from "@/lib/base/shared/group-by";
import { isCounterbalanced } from "@/lib/definitions/study/design";
import type { ExclusionRule } from "@/lib/definitions/study/schema/analysis";
import type { Role } from "@/lib/definitions/study/vocabulary";
import type { Analysis } from "../comparisons/analyse";
import type { Declared } from "../data/declaration";
import { perParticipant, scoreOf } from "../data/sample";
import { clusteredMean, countOf, distinct, type Mean } from "../statistics/describe";

/** How the study was laid out and what it declared, as the report understood them. */
export interface Plan {
  declared: Declared;
  exclusions: { rule: ExclusionRule; count: number; byArm: { arm: string; count: number }[] }[];
  /** A period is there once for each role that it has had in the study's versions. */
  periods: { period: number; role: Role; beforeTreatment: boolean }[];
  /** `periods` follows the list above. A score is the mean over the attempts that were opened. */
  arms: { arm: string; participants: number; periods: { conditions: string[]; score: Mean | null }[] }[];
  testInferred: boolean;
  /** Some attempts are tests, or have one condition for everybody. Pooling them by condition then misleads. */
  poolingMisleads: boolean;
  /** The study varies the order of conditions, so a confounded comparison may only lack participants. */
  counterbalanced: boolean;
  /** Whether each of the paper's further analyses applies. */
  uses: { ratings: boolean; crossover: boolean; suggestions: boolean };
}

export function plan({ declared, exclusions, sample, layout }: Analysis): Plan {
  const { attempts, practice, design, study, answers } = sample;
  const all = [...practice, ...attempts];
  const periods = [...groupBy(all, (row) => `${row.period} ${row.role}`).values()]
    .map((rows) => ({
      period: rows[0].period,
      role: rows[0].role ?? "training",
      beforeTreatment: rows.every((row) => row.period < layout.startOf(row.participant_id)),
    }))
    .sort((a, b) => a.period - b.period || a.role.localeCompare(b.role));
  const ratings = [design.baselineRating, design.proactiveRating];
  const treated = attempts.filter((row) => layout.partOf(row) === "treatment");
  const openings = treated.filter((row) => row.period === layout.startOf(row.participant_id));
  const crosses = [...groupBy(treated, (row) => row.participant_id).values()].some((own) =>
    own.some((row) => row.condition !== own[0].condition && row.period !== own[0].period),
  );
  return {
    declared,
    exclusions: exclusions.map(({ rule, participants }) => ({
      rule,
      count: participants.length,
      byArm: distinct(participants.map(({ arm }) => arm))
        .sort()
        .map((arm) => ({ arm, count: countOf(participants, (person) => person.arm === arm) })),
    })),
    periods,
    arms: design.arms.map(({ id: arm }) => {
      const own = all.filter((row) => row.arm === arm);
      return {
        arm,
        participants: distinct(own.map((row) => row.participant_id)).length,
        periods: periods.map(({ period, role }) => {
          const rows = own.filter((row) => row.period === period && row.role === role);
          return {
            conditions: design.conditions
              .map(({ id }) => id)
              .filter((id) => rows.some((row) => row.condition === id)),
            score: role === "practice" ? null : clusteredMean(perParticipant(rows, scoreOf)),
          };
        }),
      };
    }),
    testInferred: layout.testInferred,
    poolingMisleads: treated.length < attempts.length,
    counterbalanced: study !== null && isCounterbalanced(study),
    uses: {
      ratings: study
        ? ratings.every((id) => sample.asked.has(id))
        : answers.some((row) => ratings.includes(row.question)),
      crossover: crosses && distinct(openings.map((row) => row.condition)).length > 1,
      suggestions: study
        ? Object.values(study.conditions).some((condition) => condition.assistant?.suggestions)
        : attempts.some((row) => row.suggestions_shown) || (sample.tables.batches ?? []).length > 0,
    },
  };
}
