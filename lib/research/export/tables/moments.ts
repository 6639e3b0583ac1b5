import { z } from "zod";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { decimal, defineTable, flag, integer, marks, ofAttempt, orEmpty, text, timed } from "./define-table";

export const moments = defineTable(
  "A moment at which a random draw could decide whether the assistant spoke.",
  ["attempt_id", "number"],
  {
    ...ofAttempt,
    number: integer("Counts from 1 in the attempt."),
    ...timed,
    trigger: z.enum(TRIGGERS).describe("What made it a moment."),
    available: flag("The assistant was free to speak. If not, nothing was drawn."),
    unavailable_reason: orEmpty(
      text("budget if the budget was spent, or policy if the policy chose silence."),
    ),
    probability: decimal("Of speaking. It is 0 at a moment that was not available."),
    draw: orEmpty(
      decimal("From 0 up to 1. The assistant was assigned to speak if it is below the probability."),
    ),
    assigned: flag("The draw said to speak, whatever then became of the batch."),
    batch_id: orEmpty(text("The batch that was to be shown.")),
    shown: flag("That batch appeared. This is decided after the draw, so do not select rows by it."),
    had_error: flag("Before the draw: the attempt's last finished run had raised an error or timed out."),
    seconds_since_interruption: orEmpty(
      decimal("Since the period's last moment that was assigned to speak. Empty if there was none."),
    ),
    score_before: orEmpty(
      decimal("The percentage of hidden tests that the code passed at the moment. Empty until it is scored."),
    ),
    score_gain: orEmpty(
      decimal("Percentage points gained by the end of the window. Empty until it is scored."),
    ),
    window_seconds: decimal("The window's real length."),
    window_cut: flag("The attempt ended inside the window, so the gain is up to its final code."),
    seconds_to_keystroke: orEmpty(
      decimal(
        "Until the participant next edited the code. It is the study's windowSeconds if they did not within the window, even if the attempt ended first. Empty while the window is open.",
      ),
    ),
    asked: flag("The participant was asked whether help would have been useful."),
    answer: orEmpty(integer("1 if it would have been useful, and 0 if not. Empty if they did not answer.")),
    ...marks,
  },
);
