import { z } from "zod";
import { runResultSchema } from "@/lib/base/python/run-result-schema";
import { LIMITS } from "@/lib/base/shared/limits";
import { triggerSchema } from "@/lib/definitions/events/types/assistant";
import {
  codeSchema,
  filesSchema,
  inFileSchema,
  textSchema,
} from "@/lib/definitions/events/types/file-schemas";
import type { Code } from "@/lib/definitions/files/files";
import { actionSchema, type Suggestion } from "@/lib/definitions/study/schema/suggestion";
import type { Reasoning, ToolCall } from "@/lib/participant/models/message";
import type { Failure, Outcome } from "@/lib/participant/models/outcome";

const idSchema = z.string().regex(/^[\w.:-]{1,100}$/);
const offsetSchema = z.int().nonnegative();

/** An accepted suggestion is a message of the assistant's. */
const chatMessageSchema = z.discriminatedUnion("role", [
  z.object({ id: idSchema, role: z.literal("user"), text: z.string().max(LIMITS.messageCharacters) }),
  z.object({ id: idSchema, role: z.literal("assistant"), text: z.string() }),
]);
export type ChatMessage = z.infer<typeof chatMessageSchema>;

const handledSchema = z.array(z.object({ type: z.string(), title: z.string() })).default([]);

const callShape = {
  attempt: idSchema,
  reference: idSchema.describe("The browser's id for the reply, batch, preview or completion."),
};

/** In a project, `code` is the text of the file that is open. */
const projectShape = {
  path: inFileSchema,
  files: filesSchema.optional().describe("In a project: every editable file."),
};

/** The server passes on only those parts that the condition allows. */
const situationSchema = z.object({
  code: textSchema.default(""),
  ...projectShape,
  cursor: z.object({ offset: offsetSchema, length: offsetSchema.default(0) }).optional(),
  chat: z.array(chatMessageSchema).default([]).describe("Oldest first."),
  accepted: handledSchema.describe("Suggestions accepted in this attempt, oldest first."),
  deleted: handledSchema.describe("Suggestions deleted in this attempt, oldest first."),
  run: runResultSchema.pick({ outcome: true, output: true, error: true }).optional().describe("The last."),
  earlierCode: codeSchema
    .optional()
    .describe("The code before the recent edits; in a project, the files that they changed."),
  goal: z.string().max(LIMITS.messageCharacters).optional(),
});
export type Situation = z.output<typeof situationSchema>;

/** POST /api/assistant/chat. Answers with a ChatLine on each line. */
export const chatRequestSchema = situationSchema
  .extend(callShape)
  .refine(({ chat }) => chat.at(-1)?.role === "user", "the chat must end with the participant's message");
export type ChatRequest = z.output<typeof chatRequestSchema>;
/** With `replace`, what was sent before was reasoning, and the text takes its place. */
export type ChatLine = { type: "text"; text: string; replace?: true } | ({ type: "end" } & ReplyEnd);

/** The other fields are the agent's. An investigation that has ended has an `insight`. */
export interface ReplyEnd {
  outcome: Outcome;
  calls?: ToolCall[];
  reasoning?: Reasoning[];
  insight?: SuggestResponse;
}

/** POST /api/assistant/suggest. */
export const suggestRequestSchema = situationSchema.extend({
  ...callShape,
  trigger: triggerSchema,
  action: actionSchema.optional().describe("What the situation-aware policy chose. Asks for one insight."),
});
export type SuggestRequest = z.output<typeof suggestRequestSchema>;
export type SuggestResponse =
  | {
      outcome: "ok";
      /** With both lists empty, the model had nothing to add. */
      suggestions: Suggestion[];
      /** Insights none of whose citations stand in the context. They are logged and not shown. */
      ungrounded: Suggestion[];
    }
  | { outcome: Failure };

const stepSchema = z.object({
  role: z.enum(["user", "assistant", "tool"]),
  content: z.string(),
  calls: z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() })).optional(),
  reasoning: z.array(z.object({ id: z.string(), encrypted: z.string() })).optional(),
  callId: z.string().optional(),
});

/** POST /api/assistant/agent: one step of a turn. Answers with a ChatLine on each line. */
export const agentRequestSchema = suggestRequestSchema.partial({ trigger: true }).extend({
  phase: z
    .enum(["plan", "work", "investigate"])
    .describe("An investigation is started by the policy, and has its trigger."),
  steps: z.array(stepSchema).default([]).describe("The turn so far."),
});
export type AgentRequest = z.output<typeof agentRequestSchema>;

/** POST /api/assistant/preview. */
export const previewRequestSchema = z.object({
  ...callShape,
  code: textSchema,
  ...projectShape,
  text: textSchema.min(1).describe("The suggestion or chat reply to merge, as Markdown."),
});
export type PreviewRequest = z.output<typeof previewRequestSchema>;
/** In a project, the code is the files that change. */
export type PreviewResponse<Proposed = Code> =
  { outcome: "ok"; code: Proposed } | { outcome: "nothing_to_merge" | Failure };

/** POST /api/assistant/complete. */
export const completeRequestSchema = situationSchema.extend(callShape).required({ cursor: true });
export type CompleteRequest = z.output<typeof completeRequestSchema>;
/** The text to insert at the cursor, which may be empty. */
export type CompleteResponse = { outcome: "ok"; text: string } | { outcome: Failure };
