import { z } from "zod";
import { triggerSchema } from "@/lib/definitions/events/types/assistant";
import { actionSchema } from "@/lib/definitions/study/schema/suggestion";
import { labelActionSchema } from "./attempts";
import {
  decimal,
  defineTable,
  flag,
  integer,
  marks,
  moment,
  ofAttempt,
  orEmpty,
  text,
  timed,
} from "./define-table";

const batchId = text("The batch's id.");
const trigger = triggerSchema.describe("What triggered it. Request is the Suggest button.");
const charsInFinal = integer("Characters of the final code that came from it.");

export const batches = defineTable("One request for suggestions, shown or not.", ["attempt_id", "batch_id"], {
  ...ofAttempt,
  batch_id: batchId,
  trigger,
  outcome: z
    .enum(["shown", "discarded", "withheld", "failed", "pending"])
    .describe("Pending means that the log has no end for it."),
  reason: orEmpty(text("Why it was discarded or withheld, or how it failed.")),
  suggestions: integer("Suggestions that came back, shown or withheld."),
  requested_at: moment("When it was asked for."),
  seconds: decimal("From the attempt's opening to the request."),
  ended_at: orEmpty(moment("When it was shown, or given up.")),
  latency_ms: orEmpty(integer("From the request to that end.")),
  prefetched: flag("It was asked for early, to be shown at a later moment."),
  arrival_ms: orEmpty(integer("From the request to the reply's arrival. A prefetched batch may then wait.")),
  idle_ms: orEmpty(integer("From the last keystroke, in editor or chat, to the request.")),
  interval_ms: orEmpty(integer("From the attempt's previous shown batch to this request.")),
  next_keystroke_ms: orEmpty(integer("From its appearing to the next edit or chat keystroke.")),
  next_interaction_ms: orEmpty(integer("From its appearing to the next row of interactions.csv.")),
  next_action_ms: orEmpty(integer("The smaller of those two. Empty if neither followed in the attempt.")),
  ...marks,
  due_ms: orEmpty(
    integer("For a prefetched batch: from the request to the earliest moment it could be shown."),
  ),
});

export const suggestions = defineTable("One card, shown or withheld.", ["attempt_id", "suggestion_id"], {
  ...ofAttempt,
  suggestion_id: text("The suggestion's id."),
  batch_id: batchId,
  position: integer("Its place in the batch, from 1."),
  trigger,
  type: text("The kind of help, as the model named it."),
  action: orEmpty(actionSchema.describe("Set by the situation-aware policy.")),
  shown: flag("It appeared."),
  shown_at: orEmpty(moment("When.")),
  withheld_reason: orEmpty(text("Why it did not appear.")),
  expanded: flag("It was opened."),
  copied: flag("Text was copied from it."),
  previewed: flag("Preview was pressed on it."),
  preview_accepted: flag("The previewed changes were taken."),
  accepted: flag("It was moved into the chat."),
  answered: flag("Its question was answered in place."),
  used: flag("It was copied, accepted or answered, or its preview was taken."),
  in_final_code: flag("Some of the final code, other than white space, came from it."),
  chars_in_final_code: charsInFinal,
  removed: orEmpty(z.enum(["deleted", "cleared", "expired", "replaced"]).describe("How it was removed.")),
  title: text("Its title."),
  explanation: text("Its text, in Markdown."),
  code: orEmpty(
    text("Its code. Empty if it has none, or has several blocks, which are then in the explanation."),
  ),
  draft: orEmpty(text("For a draft: the whole file with the change made.")),
  evidence: orEmpty(text("What it cites, as JSON.")),
  ...marks,
});

export const messages = defineTable("A chat message or reply.", ["attempt_id", "role", "message_id"], {
  ...ofAttempt,
  message_id: text("The message's id."),
  role: z.enum(["participant", "assistant"]).describe("Who wrote it."),
  time: moment("When it was sent, or when the reply ended."),
  seconds: timed.seconds,
  text: text("As shown."),
  outcome: orEmpty(text("For a reply: ok, or why it is cut short or missing.")),
  chars_in_final_code: charsInFinal,
  ...marks,
});

const INTERACTION_KINDS = [
  "expand",
  "collapse",
  "accept",
  "delete",
  "clear_all",
  "copy",
  "preview",
  "preview_accept",
  "preview_hide",
  "request",
  "message",
  "clear_chat",
  "evidence",
  "answer",
  "pause",
  "resume",
  "frequency",
  "goal",
  "completion_accept",
  "run",
  "submit",
  "tests",
  "plan_approve",
  "change_accept",
  "change_reject",
  "turn_undo",
  "retry",
] as const;
export type InteractionKind = (typeof INTERACTION_KINDS)[number];

export const interactions = defineTable(
  "Something that the participant did, other than editing.",
  ["attempt_id", "number"],
  {
    ...ofAttempt,
    number: integer("Its place in the attempt, from 1."),
    kind: z.enum(INTERACTION_KINDS).describe("What they did."),
    ...timed,
    period: integer("The attempt's period."),
    period_seconds: decimal("Since the period's first attempt opened, without any pause between its tasks."),
    target_id: orEmpty(text("The suggestion, message, completion or run concerned.")),
    detail: orEmpty(text("The frequency chosen, the goal described or the answer given.")),
    ...marks,
  },
);

export const decisions = defineTable("A policy's decision, silence included.", ["attempt_id", "number"], {
  ...ofAttempt,
  number: integer("Its place in the attempt, from 1."),
  ...timed,
  trigger,
  action: labelActionSchema.describe("What the policy chose."),
  benefit: decimal("The benefit that it expected."),
  cost: decimal("Its estimate of the cost of interrupting."),
  reasons: text("Its reasons, as a JSON list."),
  batch_id: orEmpty(text("The batch that it asked for.")),
  ...marks,
});

export const completions = defineTable("Ghost text that was shown.", ["attempt_id", "completion_id"], {
  ...ofAttempt,
  completion_id: text("The completion's id."),
  ...timed,
  outcome: orEmpty(
    z
      .enum(["accepted", "rejected"])
      .describe("Empty if it was still showing at the end, or an agent's edit removed it."),
  ),
  shown_ms: orEmpty(integer("How long it showed.")),
  offset: integer("Where in the code, in UTF-16 units."),
  text: text("What was offered."),
  chars_in_final_code: charsInFinal,
  ...marks,
});

export const modelCalls = defineTable("One call to a model.", ["call_id"], {
  ...ofAttempt,
  call_id: text("The call's id."),
  purpose: text("chat, suggest, debug, preview, insight, autocomplete or agent."),
  reference_id: text("The reply, batch, preview or completion that it was for."),
  started_at: moment("When it began."),
  model: text("The model asked for."),
  reported_model: orEmpty(text("The model that the provider says answered.")),
  rehearsal: flag("The rehearsal model answered."),
  outcome: text("ok, pending while it runs, or what went wrong."),
  degraded: flag("It failed, was cut short or was refused. A cancelled call is not degraded."),
  error: orEmpty(text("The error message, from the provider or from Interject.")),
  tries: integer("Requests made, retries included."),
  prompt_tokens: orEmpty(integer("As the provider counted them.")),
  completion_tokens: orEmpty(integer("As the provider counted them.")),
  first_token_ms: orEmpty(integer("Until the first piece of the reply.")),
  latency_ms: orEmpty(integer("Until the call ended.")),
  messages: text("Exactly what was sent, as JSON."),
  reply: orEmpty(text("The raw reply.")),
  ...marks,
});
