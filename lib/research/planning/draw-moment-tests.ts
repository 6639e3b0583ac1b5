import type { Random } from "@/lib/base/shared/random";
import { isSparse } from "@/lib/research/analysis/moment-effects/estimate";
import { excursionEffect, type Toss } from "@/lib/research/analysis/statistics/excursion-effect";
import { twoSidedP } from "@/lib/research/analysis/statistics/student-t";
import type { Tests } from "./draw-tests";
import { normalDraws } from "./normal";
import { ALL_MOMENTS } from "./request";

export interface MomentScenario {
  /** One block of participants. Each has, for each trigger, its probabilities in their conditions. */
  block: number[][][];
  triggers: { id: string; effect: number; moments: number }[];
  sd: number;
  effectSd: number;
}

/** Each call of the result draws one trial, and tests it as the report does. */
export function drawMomentTests(scenario: MomentScenario, participants: number, random: Random): () => Tests {
  const { block, triggers, sd, effectSd } = scenario;
  const normal = normalDraws(random);
  const drawPerson = (chances: number[][]): Toss[][] => {
    const [activity, ownEffect] = [0.5 + random(), effectSd * normal()];
    return triggers.map(({ effect, moments }, place) => {
      const probabilities = chances[place] ?? [];
      const count = probabilities.length > 0 ? Math.floor(moments * activity + random()) : 0;
      const tosses: Toss[] = [];
      while (tosses.length < count) {
        const probability = probabilities[tosses.length % probabilities.length] ?? 0;
        const assigned = random() < probability;
        const outcome = sd * normal() + (assigned ? effect + ownEffect : 0);
        // The control explains nothing here, but costs its degree of freedom as it does in the report.
        tosses.push({ probability, assigned, control: tosses.length % 2, outcome });
      }
      return tosses;
    });
  };
  return () => {
    const start = Math.floor(random() * block.length);
    const people = Array.from({ length: participants }, (_, person) =>
      drawPerson(block[(start + person) % block.length] ?? []),
    );
    const byTrigger = triggers.map(({ id }, place) =>
      test(
        id,
        people.map((own) => own[place] ?? []),
      ),
    );
    if (triggers.length === 1) return byTrigger;
    const pooled = people.map((own) => ([] as Toss[]).concat(...own));
    return [test(ALL_MOMENTS, pooled), ...byTrigger];
  };
}

function test(level: string, participants: Toss[][]): Tests[number] {
  const fit = excursionEffect(participants);
  if (!fit?.test) return { level, estimate: null, se: null, p: null };
  const { estimate, test } = fit;
  return {
    level,
    estimate,
    se: test.se,
    p: isSparse(participants) ? null : twoSidedP(estimate / test.se, test.df),
  };
}
