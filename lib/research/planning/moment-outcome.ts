import { conditionsInUse } from "@/lib/definitions/study/design";
import type { Study } from "@/lib/definitions/study/schema/study";
import { conditionColour } from "@/lib/research/analysis/condition-colours";
import { randomisingConditions } from "@/lib/research/analysis/moment-effects/settings";
import { distinct } from "@/lib/research/analysis/statistics/describe";
import { levelLabel } from "@/lib/research/analysis/view/moment-situations";
import { ALL_MOMENTS, type PlannableOutcome } from "./request";

export interface Chance {
  condition: string;
  trigger: string;
  probability: number;
}

/** Where the draw can go either way. */
export function chancesIn(study: Study): Chance[] {
  const used = conditionsInUse(study);
  return randomisingConditions(study)
    .filter(({ condition }) => used.includes(condition))
    .flatMap(({ condition, triggers, randomise: { byTrigger, probability } }) =>
      distinct(triggers).map((trigger) => ({
        condition,
        trigger,
        probability: byTrigger[trigger] ?? probability,
      })),
    )
    .filter(({ probability }) => probability > 0 && probability < 1);
}

/** The score gained after a moment, if the study randomises any. Its levels are all moments, and each trigger. */
export function momentOutcome(study: Study): PlannableOutcome[] {
  const triggers = distinct(chancesIn(study).map(({ trigger }) => trigger));
  if (triggers.length === 0) return [];
  const ids = triggers.length > 1 ? [ALL_MOMENTS, ...triggers] : triggers;
  const colour = (id: string): string => conditionColour(["silence", ...ids], id);
  const label = (id: string): string =>
    `Speaking (${id === ALL_MOMENTS ? "all moments" : levelLabel("trigger", id).toLowerCase()})`;
  return [
    {
      ...{ id: "score_gain", label: "Score gained after a moment", family: "exploratory", kind: "moment" },
      ...{ unit: "percentage points", range: [-100, 100], repeated: false, pretested: false, familySize: 1 },
      against: { id: "silence", label: "silence", colour: colour("silence") },
      levels: ids.map((id) => ({ id, label: label(id), colour: colour(id) })),
    },
  ];
}
