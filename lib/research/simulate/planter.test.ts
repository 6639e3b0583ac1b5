import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { average } from "@/lib/base/shared/arithmetic";
import { seededRandom } from "@/lib/base/shared/random";
import { parseStudy } from "@/lib/definitions/study/parse-study";
import { totalsOf } from "@/lib/definitions/study/scoring";
import { Dice } from "./dice";
import { parseEffect } from "./effects";
import { Planter } from "./planter";

const study = parseStudy(readFileSync("studies/learning.yaml", "utf8")).value;

test.each([-20, -60])(
  "a planted difference of %i has its size, though the bots of one arm differ",
  (size) => {
    const planter = new Planter(study, [parseEffect(`chat:quiz=${size}`)]);
    const scoresIn = (arm: string) =>
      Array.from({ length: 20 }, (_, bot) => {
        const placement = { arm, attempts: [{ id: "a", period: 2, condition: arm }] };
        const answers = planter.answers(placement, new Dice(seededRandom(arm, bot))).get("survey:3");
        return totalsOf(study.periods[2].survey, new Map(Object.entries(answers))).get("quiz");
      });
    const [chat, alone] = [scoresIn("chat"), scoresIn("no-assistant")];
    expect(Math.abs(average(chat) - average(alone) - size)).toBeLessThanOrEqual(3);
    expect(Math.min(new Set(chat).size, new Set(alone).size)).toBeGreaterThan(1);
  },
);
