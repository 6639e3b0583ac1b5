import { changeOutcomeSchema, stepOutcomeSchema } from "@/lib/definitions/events/types/agent";
import { decimal, defineTable, flag, integer, marks, ofAttempt, orEmpty, text, timed } from "./define-table";

const turnId = text("The turn's id. Its reply or batch, and its model calls, have the same one.");

export const agentTurns = defineTable("One turn of the agent.", ["attempt_id", "turn_id"], {
  ...ofAttempt,
  turn_id: turnId,
  ...timed,
  proactive: flag("The policy started it. Otherwise the participant did."),
  outcome: orEmpty(
    text(
      "ok, cancelled by Stop, step_limit, time_limit, interrupted or a failure. For a proactive turn, arrived or what else became of its batch.",
    ),
  ),
  duration_seconds: decimal(
    "Until it ended, or its page or the attempt did. Waits for approval are included.",
  ),
  steps: integer("Its tool calls."),
  steering_messages: integer("Messages that the participant sent while it ran."),
  plans: integer("Plans that it showed."),
  undone: flag("The participant undid it."),
  ...marks,
});

export const agentSteps = defineTable("One tool call of the agent.", ["attempt_id", "number"], {
  ...ofAttempt,
  number: integer("Counts from 1 in the attempt."),
  turn_id: turnId,
  step: integer("The model call of the turn that asked for it, from 1."),
  ...timed,
  tool: text("list, search, read, edit, run or test, or whatever else the model named."),
  outcome: stepOutcomeSchema.describe(
    "Failed means that the code failed. Invalid means that the call could not be carried out.",
  ),
  path: orEmpty(text("The file that it read or edited.")),
  duration_ms: decimal("Without any wait for approval."),
  input: text("Its arguments, as the model wrote them."),
  result: text("What the model was told."),
  ...marks,
});

export const agentChanges = defineTable(
  "A change that the agent made or proposed.",
  ["attempt_id", "change_id"],
  {
    ...ofAttempt,
    change_id: text("The change's id."),
    turn_id: turnId,
    ...timed,
    path: text("Its file."),
    outcome: orEmpty(
      changeOutcomeSchema.describe(
        "The last. Undone is after it was accepted. Empty if it was never decided.",
      ),
    ),
    automatic: flag("It was applied without approval."),
    decided_ms: orEmpty(integer("From the proposal to the first decision.")),
    chars_added: integer("Characters that it put into the code."),
    chars_in_final_code: integer("Characters of the final code that came from it."),
    rewritten: flag(
      "It was accepted, its turn was not undone, and less than all that it added is in the final code. Typing, Ctrl+Z or a later change of the agent's may have removed the rest.",
    ),
    ...marks,
  },
);

/** The agent's columns of attempts.csv. */
export const agentColumns = {
  chars_agent: orEmpty(integer("The part of chars_assistant that came from the agent's changes and drafts.")),
  agent_turns: integer("Turns that the participant asked for."),
  agent_proactive_turns: integer("Turns that the policy started."),
  agent_steps: integer("Tool calls, in both kinds of turn."),
  agent_changes_accepted: integer(
    "Changes that were applied, with or without approval, even if they were undone later.",
  ),
  agent_changes_rejected: integer("Changes that the participant turned down."),
  agent_changes_rewritten: integer(
    "Accepted changes that are not whole in the final code, apart from those of turns that were undone.",
  ),
  agent_conflicts: integer(
    "Changes and edits that were not applied because the participant had changed the same lines.",
  ),
  agent_interruptions: integer("Times the participant stopped a turn, or sent a message during one."),
  agent_review_seconds: decimal(
    "While a plan or a change waited for their decision, and they were not working themselves.",
  ),
  agent_wait_seconds: decimal(
    "While the agent worked on their request, and they were not working themselves.",
  ),
  agent_alongside_seconds: decimal(
    "While the agent worked on their request, within 5 s after they edited, ran or opened code.",
  ),
};
