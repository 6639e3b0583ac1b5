import { z } from "zod";
import { actionSchema, suggestionSchema } from "@/lib/definitions/study/schema/suggestion";
import { TRIGGERS } from "@/lib/definitions/study/schema/suggestions";
import { defineEvent } from "./define-event";
import { filesSchema } from "./file-schemas";

export const triggerSchema = z.enum([...TRIGGERS, "request"]);
export type Trigger = z.infer<typeof triggerSchema>;

const batch = z.string().describe("The batch's id, which its model calls carry too.");
const suggestion = z.string().describe("The suggestion's id.");
const preview = z.string().describe("The preview's id, which its model call carries too.");
const source = z.enum(["suggestion", "message"]).describe("What held the code.");
const sourceId = z.string().describe("The id of that suggestion or message.");
const cause = z
  .string()
  .describe("The model call's outcome; else network, the server's refusal, or code_changed.");

export const assistantEvents = [
  defineEvent("chat_typed", "A keystroke in the chat, answer or goal box. The event holds no text.", {}),
  defineEvent("chat_sent", "The participant sent a message.", {
    message: z.string(),
    text: z.string(),
    reply: z.string().optional().describe("The id that the reply will have."),
  }),
  defineEvent("chat_retried", "The participant pressed Try again. The failed reply left the chat.", {
    message: z.string().describe("The id of the participant's message."),
    reply: z.string().describe("The id that the new reply will have."),
  }),
  defineEvent("chat_replied", "A reply ended. It may be incomplete.", {
    message: z.string().describe("The reply's id, which its model call carries too."),
    text: z.string().describe("What was shown."),
    outcome: z.string().describe("ok, or why the reply is cut short or missing."),
  }),
  defineEvent("chat_cleared", "The participant cleared the chat.", {}),
  defineEvent("code_copied", "Text was copied from the assistant.", { source, sourceId, text: z.string() }),
  defineEvent("suggest_pressed", "The Suggest button or its shortcut was used.", {}),
  defineEvent("batch_requested", "Suggestions were requested.", {
    batch,
    trigger: triggerSchema,
    action: actionSchema.optional().describe("What the situation-aware policy chose."),
    showAt: z.number().optional().describe("For a prefetch: the moment before which it is not shown."),
  }),
  defineEvent("batch_arrived", "A batch was ready to be shown.", { batch }),
  defineEvent("batch_shown", "A batch appeared.", { batch, suggestions: z.array(suggestionSchema) }),
  defineEvent("batch_discarded", "A batch was discarded before it appeared.", {
    batch,
    reason: z
      .enum(["stale", "replaced", "hidden", "paused", "attempt_closed", "interrupted", "silent"])
      .describe(
        "Interrupted means that the page was reloaded or closed. A page taken over logs attempt_closed. Silent is a prefetch for a moment whose draw chose silence.",
      ),
  }),
  defineEvent("batch_withheld", "Suggestions arrived and were not shown.", {
    batch,
    reason: z.enum(["shadow", "nothing_to_add", "ungrounded", "repeated", "draft_failed", "outdated"]),
    suggestions: z.array(suggestionSchema),
  }),
  defineEvent("batch_failed", "A request for suggestions failed.", { batch, cause }),
  defineEvent("suggestion_expanded", "A card was opened.", { suggestion }),
  defineEvent("suggestion_collapsed", "A card was closed.", { suggestion }),
  defineEvent("suggestion_accepted", "A card was moved into the chat.", { suggestion }),
  defineEvent("suggestion_deleted", "A card was deleted.", { suggestion }),
  defineEvent("suggestions_removed", "Several cards were removed at once.", {
    suggestions: z.array(suggestion),
    reason: z.enum(["cleared", "expired", "replaced"]).describe("Cleared is the participant's Clear all."),
    placesKept: z
      .boolean()
      .optional()
      .describe("Another card was open or under the pointer, so the rest stayed where they were."),
  }),
  defineEvent("preview_requested", "Preview was pressed, or an edited preview was reopened after a reload.", {
    preview,
    source,
    sourceId,
    afterReload: z.boolean().optional().describe("The page reopened it. The participant pressed nothing."),
  }),
  defineEvent(
    "preview_ready",
    "A preview arrived after the participant had gone back to the editor. It is not shown until they ask.",
    { preview },
  ),
  defineEvent("preview_shown", "The diff appeared.", {
    preview,
    code: z.string().describe("As proposed. Empty in a project."),
    files: filesSchema.optional().describe("In a project: each file that it changes or adds, as proposed."),
    restores: z
      .string()
      .optional()
      .describe("The earlier preview that this one brings back. Its edits follow as preview_edited."),
  }),
  defineEvent("preview_edited", "The participant changed the proposal, then paused or closed the diff.", {
    preview,
    code: z.string().describe("As changed. Empty in a project."),
    files: filesSchema.optional().describe("In a project: the proposal's files, as changed."),
  }),
  defineEvent("preview_closed", "A preview ended.", {
    preview,
    outcome: z
      .enum(["accepted", "hidden", "nothing_to_merge", "failed", "interrupted", "cancelled"])
      .describe(
        "Interrupted means that the attempt or the page ended first. Cancelled means that the participant gave it up before it was shown.",
      ),
    edited: z.boolean().describe("Whether the participant changed the proposal."),
    cause: cause.optional(),
  }),
  defineEvent("completion_failed", "A request for an inline completion failed.", {
    completion: z.string(),
    cause,
  }),
] as const;
