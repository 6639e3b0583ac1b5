import { groupBy } from "@/lib/base/shared/group-by";
import { labelIn } from "../data/design";
import type { Report } from "../measures/report";
import type { MomentEffect } from "../moment-effects/effects";
import { direction, type MomentOutcome } from "../moment-effects/estimate";
import type { Moderator } from "../moment-effects/moderators";
import { inWords } from "./format";

/** `scale` turns a share into percentage points. */
export const OUTCOME_WORDS: Record<MomentOutcome, { label: string; unit: string; scale: number }> = {
  score_gain: { label: "Score gained", unit: "percentage points", scale: 1 },
  seconds_to_keystroke: { label: "Time to next keystroke", unit: "seconds", scale: 1 },
  answer: { label: "Wanted help", unit: "percentage points", scale: 100 },
};

const HEADINGS: Record<Moderator, string> = {
  trigger: "Trigger",
  had_error: "Last run",
  seconds_since_interruption: "Last interruption",
  condition: "Condition",
};

const LEVEL_WORDS = new Map(
  Object.entries({
    "trigger idle": "Pause",
    "trigger error": "Run with an error",
    "trigger success": "Run without errors",
    "trigger block": "Finished block",
    "had_error true": "Had an error",
    "had_error false": "No error, or no run",
    "seconds_since_interruption under_60": "Under a minute ago",
    "seconds_since_interruption 60_to_180": "1 to 3 minutes ago",
    "seconds_since_interruption 180_or_more": "3 minutes ago or more",
    "seconds_since_interruption none": "None so far",
  }),
);

export const VERDICTS = {
  helps: "Helps",
  harms: "Harms",
  interrupts: "Interrupts",
  unclear: "Unclear",
  sparse: "Too little data",
  unscored: "Not scored",
};
export type Verdict = keyof typeof VERDICTS;

/** One row of the table and of the figure. */
export interface Situation {
  /** Null for the overall effect. */
  heading: string | null;
  label: string;
  effects: Partial<Record<MomentOutcome, MomentEffect>>;
  verdict: Verdict;
}

export function situationsOf({ moments, design }: Report): Situation[] {
  const groups = groupBy(moments.effects, ({ moderator, level }) => `${moderator} ${level}`);
  return [...groups.values()].map((own) => {
    const [{ moderator, level }] = own;
    const effects = Object.fromEntries(own.map((effect) => [effect.outcome, effect]));
    const label =
      moderator === null || level === null
        ? "All moments"
        : moderator === "condition"
          ? labelIn(design.conditions, level)
          : levelLabel(moderator, level);
    return { heading: moderator && HEADINGS[moderator], label, effects, verdict: verdictOn(effects) };
  });
}

export function levelLabel(moderator: Moderator, level: string): string {
  return LEVEL_WORDS.get(`${moderator} ${level}`) ?? inWords(level);
}

function verdictOn({ score_gain: gain, seconds_to_keystroke: delay }: Situation["effects"]): Verdict {
  if (!gain?.n) return "unscored";
  if (gain.sparse) return "sparse";
  if (direction(gain) !== 0) return direction(gain) > 0 ? "helps" : "harms";
  return delay && direction(delay) > 0 ? "interrupts" : "unclear";
}
