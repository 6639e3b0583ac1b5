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
  const attemptOf = new Map([...attempts, ...practice].map((row) => [row.attempt_id, row]));
  const included = (tables.moments ?? []).filter((row) => !row.excluded && !excluded.has(row.participant_id));
  const work = included.filter((row) => attemptOf.get(row.attempt_id)?.role !== "practice");
  const respelled = respeller(
    design.conditions.map(({ id }) => id),
    [],
  );
  const matched = work
    .filter(({ participant_id: id, attempt_id }) =>
      hasIds ? attemptOf.get(attempt_id)?.participant_id === id : armOf.has(id),
    )
    .map((row) => {
      const trigger = row.trigger.toLowerCase() as Moment["trigger"];
      const condition =
        attemptOf.get(row.attempt_id)?.condition ?? (row.condition && respelled(row.condition));
      // Rows are many, so one is copied only if it has to change.
      return trigger === row.trigger && condition === row.condition ? row : { ...row, trigger, condition };
    })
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
  return (
    compare(a.participant_id, b.participant_id) || compare(a.attempt_id, b.attempt_id) || a.number - b.number
  );
}

function compare(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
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
