import type { RandomiseSettings } from "@/lib/definitions/study/schema/randomise";
import type { Study } from "@/lib/definitions/study/schema/study";
import type { SuggestionSettings } from "@/lib/definitions/study/schema/suggestions";
import { distinct, known } from "../statistics/describe";
import type { Moment } from "./select";

export interface RandomisingCondition {
  condition: string;
  triggers: SuggestionSettings["triggers"];
  randomise: RandomiseSettings;
}

export function randomisingConditions(study: Study | null): RandomisingCondition[] {
  return Object.entries(study?.conditions ?? {}).flatMap(([condition, { assistant }]) => {
    const settings = assistant?.suggestions;
    return settings?.randomise
      ? { condition, triggers: settings.triggers, randomise: settings.randomise }
      : [];
  });
}

/** The lengths of the windows that ran their course, or else the study's settings. */
export function windowsOf(moments: Moment[], study: Study | null): number[] {
  const seen = known(moments.map((row) => (row.window_cut === false ? row.window_seconds : null)));
  const set = randomisingConditions(study).map(({ randomise }) => randomise.windowSeconds);
  return distinct(seen.length > 0 ? seen : set).sort((a, b) => a - b);
}
