import { groupBy } from "@/lib/base/shared/group-by";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { distinct, known } from "../statistics/describe";
import type { Moment } from "./select";

export const MODERATORS = ["trigger", "had_error", "seconds_since_interruption", "condition"] as const;
export type Moderator = (typeof MODERATORS)[number];

/** Fixed, and not quantiles, so that two studies can be compared. */
const BANDS = [
  { level: "under_60", below: 60 },
  { level: "60_to_180", below: 180 },
  { level: "180_or_more", below: Infinity },
];

const LEVELS: Record<Moderator, { order: readonly string[]; of(moment: Moment): string | null }> = {
  trigger: { order: TRIGGERS, of: (moment) => moment.trigger },
  had_error: {
    order: ["true", "false"],
    of: ({ had_error }) => (had_error === null ? null : `${had_error}`),
  },
  seconds_since_interruption: {
    order: [...BANDS.map(({ level }) => level), "none"],
    of: ({ seconds_since_interruption: seconds }) =>
      BANDS.find(({ below }) => seconds !== null && seconds < below)?.level ?? "none",
  },
  condition: { order: [], of: (moment) => moment.condition },
};

/** The moments at each level that occurs. */
export function splitBy(moments: Moment[], moderator: Moderator): { level: string; moments: Moment[] }[] {
  const { order, of } = LEVELS[moderator];
  const groups = groupBy(moments, of);
  return distinct([...order, ...known([...groups.keys()]).sort()]).flatMap((level) => {
    const own = groups.get(level);
    return own ? { level, moments: own } : [];
  });
}
