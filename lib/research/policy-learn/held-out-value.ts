import { average } from "@/lib/base/shared/arithmetic";
import { checksum } from "@/lib/base/shared/checksum";
import { groupBy } from "@/lib/base/shared/group-by";
import { seededRandom, shuffled } from "@/lib/base/shared/random";
import { type Estimate, estimateFromTosses, isSparse } from "@/lib/research/analysis/moment-effects/estimate";
import { byParticipant, type Moment } from "@/lib/research/analysis/moment-effects/select";
import { known } from "@/lib/research/analysis/statistics/describe";

export interface Halves {
  learning: Moment[];
  heldOut: Moment[];
}

/** By the pseudonyms alone. There is no seed to choose, since trying several would spoil the test. */
export function splitParticipants(moments: Moment[]): Halves {
  const people = byParticipant(moments);
  const ids = people.map(([first]) => first?.participant_id);
  const order = shuffled(people, seededRandom("halves", checksum(ids.join())));
  const half = (which: number): Moment[] => order.filter((_, place) => place % 2 === which).flat();
  return { learning: half(0), heldOut: half(1) };
}

/**
 * The score that a moment gains on average if its probability rises by `shift`, less `minGain` for each interruption
 * added. That is the mean of shift × effect, so it is the effect of speaking on the outcome times the shift.
 */
export function heldOutValue(
  { learning, heldOut }: Halves,
  shift: (moment: Moment) => number,
  minGain: number,
): Estimate {
  // Taking each trigger's usual values away first leaves less noise, and cannot bias the result.
  const usual = new Map(
    [...groupBy(learning, (row) => row.trigger)].map(([trigger, rows]) => {
      const meanOf = (column: "score_gain" | "score_before"): number =>
        average(known(rows.map((row) => row[column]))) || 0;
      return [trigger, { gain: meanOf("score_gain"), before: meanOf("score_before") }];
    }),
  );
  const value = estimateFromTosses(
    byParticipant(heldOut).map((own) =>
      own.map((row) => {
        const { gain = 0, before = 0 } = usual.get(row.trigger) ?? {};
        return {
          probability: row.probability,
          assigned: row.assigned,
          control: shift(row) * ((row.score_before ?? before) - before),
          outcome: shift(row) * ((row.score_gain ?? 0) - gain - minGain * Number(row.assigned)),
        };
      }),
    ),
  );
  // Only the people whose moments are shifted say anything about it.
  const shifted = heldOut.filter((row) => shift(row) !== 0);
  return { ...value, sparse: isSparse(byParticipant(shifted)) };
}
