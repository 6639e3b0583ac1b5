import { z } from "zod";
import { didYouMean } from "@/lib/base/input/nearest-name";
import { AppError } from "@/lib/base/shared/errors";
import { conditionsInUse } from "@/lib/definitions/study/design";
import { numericOutcomes } from "@/lib/definitions/study/numeric-outcomes";
import { idSchema } from "@/lib/definitions/study/schema/common";
import type { Study } from "@/lib/definitions/study/schema/study";

export const effectSchema = z.object({
  level: idSchema.describe("A condition or an arm."),
  outcome: idSchema.default("score"),
  size: z.number().describe("In the outcome's own unit: percentage points for scores, and seconds for time."),
});
export type Effect = z.output<typeof effectSchema>;

/** The seconds that speaking saves at a randomised moment: after an error, and after a finished block. */
export interface HelpEffects {
  afterError: number;
  inFlow: number;
}

const HELP_OUTCOMES = [
  { id: "help_after_error", label: "Help after an error (seconds saved)", range: 600 },
  { id: "help_in_flow", label: "Help after a block (seconds saved)", range: 600 },
];

export interface PlantableOutcome {
  id: string;
  label: string;
  /** How far apart two groups can be. */
  range: number;
}

/** Reads `chat=+15` or `chat:test_score=-30`. */
export function parseEffect(text: string): Effect {
  const [, level, outcome, size] = /^([\w-]+)(?::([\w-]+))?=([+-]?\d+(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  const effect = effectSchema.safeParse({ level, outcome, size: Number(size) }).data;
  if (!effect)
    throw new AppError("invalid", `"${text}" is no effect. Write chat=+15 or chat:test_score=-30.`);
  return effect;
}

export function plantableLevels(study: Study): string[] {
  return [...new Set([...conditionsInUse(study), ...Object.keys(study.arms)])];
}

/** Whether a condition, or one of an arm's, draws at each moment. */
function isRandomised({ conditions, arms }: Study, level: string): boolean {
  const ids = Object.hasOwn(conditions, level) ? [level] : (arms[level]?.conditions ?? []);
  return ids.some((id) => conditions[id]?.assistant?.suggestions?.randomise);
}

export function plantableOutcomes(study: Study): PlantableOutcome[] {
  const timed = study.periods.filter(({ minutes }) => minutes !== undefined);
  const longest = Math.max(...timed.map(({ minutes = 0, taskMinutes }) => taskMinutes ?? minutes));
  const hasTest = timed.some(({ role }) => role === "test");
  return [
    { id: "score", label: "Score (points)", range: 100 },
    ...(hasTest ? [{ id: "test_score", label: "Test score (points)", range: 100 }] : []),
    { id: "seconds_to_pass", label: "Time to pass (seconds)", range: longest * 60 },
    ...(plantableLevels(study).some((level) => isRandomised(study, level)) ? HELP_OUTCOMES : []),
    ...numericOutcomes(study).map(({ id, min = -Infinity, max = Infinity }) => ({
      id,
      label: id,
      range: max - min,
    })),
  ];
}

/** A misspelt effect would plant nothing, and the report's null result would look like its own fault. */
export function requirePlantable(study: Study, effects: Effect[]): void {
  const [levels, outcomes] = [plantableLevels(study), plantableOutcomes(study)];
  const ids = outcomes.map(({ id }) => id);
  for (const { level, outcome, size } of effects) {
    const range = outcomes.find(({ id }) => id === outcome)?.range;
    if (!levels.includes(level))
      throw new AppError(
        "invalid",
        `The study has no condition or arm "${level}".${didYouMean(level, levels)}`,
      );
    if (range === undefined) {
      const help = didYouMean(outcome, ids) || ` It has ${ids.join(", ")}.`;
      throw new AppError("invalid", `The study has no outcome "${outcome}".${help}`);
    }
    if (HELP_OUTCOMES.some(({ id }) => id === outcome) && !isRandomised(study, level))
      throw new AppError(
        "invalid",
        `"${level}" does not randomise its moments, so it cannot have "${outcome}".`,
      );
    if (Math.abs(size) > range)
      throw new AppError("invalid", `An effect on "${outcome}" can be ${range} at most, up or down.`);
  }
}
