import { z } from "zod";
import { unavailableSchema } from "@/lib/definitions/events/types/moments";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { CHECKPOINT_KINDS } from "@/lib/participant/grading/checkpoints";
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
      unavailableSchema.describe(
        "Suggestions were paused, the tab was hidden, other help or a dialog was open, the cooldown was running, the budget was spent, or the policy chose silence.",
      ),
    ),
    probability: decimal("Of speaking. It is 0 at a moment that was not available."),
    draw: orEmpty(
      decimal("From 0 up to 1. The assistant was assigned to speak if it is below the probability."),
    ),
    assigned: flag("The draw said to speak, whatever then became of the batch."),
    batch_id: orEmpty(text("The batch that was to be shown, or that was prefetched for it.")),
    shown: flag("That batch appeared. This is decided after the draw, so do not select rows by it."),
    had_error: flag("Before the draw: the attempt's last finished run had raised an error or timed out."),
    seconds_since_interruption: orEmpty(
      decimal("Since the period's last moment that was assigned to speak. Empty if there was none."),
    ),
    pause_seconds: decimal("Before the draw: since the last keystroke, or since the task came into view."),
    struggle: decimal("Before the draw: effort with little progress, from 0 to 1."),
    flow: decimal("Before the draw: steady typing, from 0 to 1."),
    score_before: orEmpty(
      decimal(
        "The percentage of hidden tests that the code passed at the moment. Empty until progress is scored, and if not available.",
      ),
    ),
    score_gain: orEmpty(
      decimal(
        "Percentage points gained by the end of the window. Empty until progress is scored, and if not available.",
      ),
    ),
    window_seconds: decimal("The window's real length."),
    window_cut: flag("The attempt ended inside the window, so the gain is up to its final code."),
    seconds_to_keystroke: orEmpty(
      decimal(
        "Until the participant next typed or pasted in the code. It is the study's windowSeconds if they did not within the window, even if the attempt ended first. Empty while the window is open.",
      ),
    ),
    asked: flag("The participant was asked whether help would have been useful."),
    answer: orEmpty(integer("1 if it would have been useful, and 0 if not. Empty if they did not answer.")),
    ...marks,
  },
);

export const momentQuestions = defineTable(
  "One time that the participant was asked whether help would have been useful.",
  ["attempt_id", "number"],
  {
    ...ofAttempt,
    number: integer("Counts from 1 in the attempt."),
    ...timed,
    moment: orEmpty(integer("The number of the moment that it followed. Empty if it came at an interval.")),
    outcome: orEmpty(
      z.enum(["yes", "no", "dismissed", "expired"]).describe("Empty if the attempt ended first."),
    ),
    answer: orEmpty(integer("1 for yes and 0 for no.")),
    shown_ms: orEmpty(integer("Until it was answered, dismissed or expired.")),
    ...marks,
  },
);

export const progress = defineTable(
  "The score of the code at one time. An attempt has rows once its progress has been scored.",
  ["attempt_id", "number"],
  {
    ...ofAttempt,
    number: integer("Counts from 1 in the attempt."),
    kind: z
      .enum(CHECKPOINT_KINDS)
      .describe(
        "A whole minute from 0, a run, a moment, the end of a moment's window, or the attempt's end.",
      ),
    time: timed.time,
    seconds: decimal("How long the attempt had been open."),
    moment: orEmpty(integer("The moment's number in moments.csv.")),
    tests_passed: orEmpty(
      integer("Hidden tests. A half-typed line costs none. Empty if the log lacks edits."),
    ),
    tests_total: integer("Hidden tests in all."),
    ...marks,
  },
);
