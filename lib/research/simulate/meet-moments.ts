// What a bot does about randomised moments, and about the question in the moment.
import { raised } from "@/lib/base/python/run-result";
import type { EventOf } from "@/lib/definitions/events/event";
import { type MomentAnswer, startAsking } from "@/lib/participant/moment-question/start-asking";
import type { Desk } from "./desk";
import type { HelpEffects } from "./effects";

const WANTS_HELP = { afterError: 0.75, otherwise: 0.3 };
const IGNORES_CHANCE = 0.1;
const DISMISSES_CHANCE = 0.1;

/** Help that saves time spares the bot a hold-up, and help that costs time causes one. */
function holdUpMs({ trigger, assigned, unavailable }: EventOf<"moment">, effects?: HelpEffects): number {
  const saved = (trigger === "error" ? effects?.afterError : trigger === "block" && effects?.inFlow) || 0;
  return unavailable ? 0 : 1000 * Math.max(0, assigned ? -saved : saved);
}

/** Returns a function that stops it. A bot's answers follow its last run, and never the draw. */
export function meetMoments(desk: Desk): () => void {
  const { dice, planted } = desk.bot;
  const { momentQuestion } = desk.stage;
  const asker = momentQuestion && startAsking(desk, momentQuestion);
  let hasError = false;

  function choose(): MomentAnswer {
    if (dice.chance(DISMISSES_CHANCE)) return "dismissed";
    return dice.chance(hasError ? WANTS_HELP.afterError : WANTS_HELP.otherwise) ? "yes" : "no";
  }

  const unsubscribe = desk.subscribe((event) => {
    if (event.type === "run_finished") hasError = raised(event);
    if (event.type === "moment") {
      const until = event.time + holdUpMs(event, planted?.help.get(desk.attempt));
      desk.heldUpUntil = Math.max(desk.heldUpUntil, until);
    }
    if (event.type === "moment_question_shown" && !dice.chance(IGNORES_CHANCE)) {
      const answer = choose();
      desk.after(Math.round(dice.around(2500)), () => asker?.answer(answer));
    }
  });
  return () => {
    unsubscribe();
    asker?.dispose();
  };
}
