import { expect, test } from "vitest";
import { seededRandom } from "@/lib/base/shared/random";
import { answerProblem, passes } from "@/lib/definitions/study/schema/answers";
import { questionSchema } from "@/lib/definitions/study/schema/question";
import { answerSurvey } from "./answers";
import { Dice } from "./dice";
import { drawTraits } from "./traits";

const options = ["a", "b", "c"];

test.each([
  { type: "single", options, screen: { oneOf: ["C"] } },
  { type: "multiple", options, screen: { oneOf: ["b"] } },
  { type: "scale", min: -3, max: 3, screen: { max: -3 } },
  { type: "number", screen: { min: 18 } },
  { type: "number", min: 0.25, max: 0.75, screen: { min: 0.7 } },
  { type: "number", max: -5, screen: { oneOf: [-7] } },
  { type: "text", required: false, screen: { oneOf: ["blue"] } },
])("a bot's answer to %j is valid, and passes if the bot is eligible", (fields) => {
  const question = questionSchema.parse({ id: "q", text: "?", ...fields });
  for (let seed = 0; seed < 40; seed++) {
    const dice = new Dice(seededRandom(seed));
    const eligible = seed % 2 === 0;
    const { q } = answerSurvey([question], { ...drawTraits(dice, 0), eligible }, dice);
    expect([answerProblem(question, q), passes(question.screen, q)]).toEqual([null, eligible]);
  }
});
