import { groupBy } from "@/lib/base/shared/group-by";
import type { DataRow } from "../data/dataset";
import { respeller } from "../data/design";
import { type Explained, type LeftOut, leftOut, type Sample } from "../data/sample";
import { distinct } from "../statistics/describe";

const MAX_LEVELS = { trigger: 20, condition: 50 } as const;

export type Moment = DataRow<"moments">;

export interface MomentSample extends Explained {
  /** The available moments that count, in one order whatever the file's. */
  available: Moment[];
  /** Those of them that the draw could have sent either way. */
  randomised: Moment[];
  leftOut: LeftOut[];
}

/** Follows attempts.csv, as every table does: by attempt where it has ids, and otherwise by participant. */
export function selectMoments(sample: Sample): MomentSample {
  const { attempts, practice, armOf, excluded, design, tables } = sample;
  const hasIds = attempts.every((row) => row.attempt_id !== null);
  const keyOf = (row: { participant_id: string; attempt_id: string | null }): string =>
    `${row.participant_id}\n${row.attempt_id}`;
  const conditionOf = new Map(attempts.map((row) => [keyOf(row), row.condition]));
  const practised = new Set(practice.map(keyOf));
  const included = (tables.moments ?? []).filter((row) => !row.excluded && !excluded.has(row.participant_id));
  const work = included.filter((row) => !practised.has(keyOf(row)));
  const condition = respeller(
    design.conditions.map(({ id }) => id),
    [],
  );
  const matched = work
    .filter((row) => (hasIds ? conditionOf.has(keyOf(row)) : armOf.has(row.participant_id)))
    .map((row) => ({
      ...row,
      trigger: row.trigger.toLowerCase() as Moment["trigger"],
      condition: conditionOf.get(keyOf(row)) ?? (row.condition && condition(row.condition)),
    }))
    .sort(inOrder);

  const problem =
    !hasIds && practice.length > 0 && included.length > 0
      ? "This needs attempt_id in attempts.csv, to leave out the moments of practice."
      : contradiction(matched);
  if (problem) return { available: [], randomised: [], leftOut: [], explanations: [problem] };
  const available = matched.filter((row) => row.available);
  const randomised = available.filter(({ probability }) => probability > 0 && probability < 1);
  return {
    available,
    randomised,
    leftOut: leftOut({
      "in practice": included.length - work.length,
      "with no row in attempts.csv": work.length - matched.length,
      "when the assistant was not free to speak": matched.length - available.length,
      "with a probability of 0 or 1": available.length - randomised.length,
    }),
    explanations: [],
  };
}

export function byParticipant(moments: Moment[]): Moment[][] {
  return [...groupBy(moments, (row) => row.participant_id).values()];
}

function inOrder(a: Moment, b: Moment): number {
  const compare = (left: string, right: string): number => Number(left > right) - Number(left < right);
  return (
    compare(a.participant_id, b.participant_id) || compare(a.attempt_id, b.attempt_id) || a.number - b.number
  );
}

/** A slip in a spreadsheet would otherwise become a wrong weight. The moments are in order. */
function contradiction(moments: Moment[]): string | null {
  for (const [place, moment] of moments.entries()) {
    const before = moments[place - 1];
    const fault = before && inOrder(before, moment) === 0 ? "is there twice" : faultOf(moment);
    if (fault)
      return `moments.csv: moment ${moment.number} of attempt ${moment.attempt_id} ${fault}. No effect is estimated until that is corrected.`;
  }
  for (const column of ["trigger", "condition"] as const) {
    const { length } = distinct(moments.map((row) => row[column]));
    if (length > MAX_LEVELS[column])
      return `moments.csv has ${length} ${column}s, and the limit is ${MAX_LEVELS[column]}.`;
  }
  return null;
}

function faultOf({ available, probability, assigned }: Moment): string | null {
  if (!available) return null;
  if (probability === null) return "is available, but its probability is empty";
  if (assigned === null) return "is available, but assigned is empty";
  if (probability > 1) return `has a probability of ${probability}, which is above 1`;
  if (probability === Number(!assigned))
    return `has a probability of ${probability}, but assigned is ${assigned}`;
  return null;
}
