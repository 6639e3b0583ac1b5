import type { Condition } from "./condition";
import type { Mismatch } from "./mismatch";

/** Settings with which a trial would run and give no data. */
export function* momentProblems(conditions: Record<string, Condition>): Iterable<Mismatch> {
  for (const [id, { assistant, momentQuestion }] of Object.entries(conditions)) {
    const { randomise, shadow } = assistant?.suggestions ?? {};
    if (randomise && shadow) {
      yield {
        path: ["conditions", id, "assistant", "suggestions", "shadow"],
        message: "shadow mode shows nothing, so it cannot be randomised",
      };
    }
    if (!momentQuestion) continue;
    const path = ["conditions", id, "momentQuestion"];
    const { share, everySeconds, minGapSeconds } = momentQuestion;
    if (share === undefined && everySeconds === undefined)
      yield { path, message: "say when to ask: give share, everySeconds or both" };
    if (share !== undefined && !randomise)
      yield { path: [...path, "share"], message: "a share of moments needs suggestions.randomise" };
    if (everySeconds !== undefined && everySeconds < minGapSeconds) {
      yield {
        path: [...path, "everySeconds"],
        message: `the interval cannot be shorter than minGapSeconds, which is ${minGapSeconds}`,
      };
    }
  }
}
