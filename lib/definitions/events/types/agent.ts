import { z } from "zod";
import { pathSchema } from "@/lib/base/input/path-schema";
import { defineEvent } from "./define-event";
import { textSchema } from "./file-schemas";
import { changeSchema } from "./workspace";

const turn = z
  .string()
  .describe("The turn's id, which is that of its reply or batch. Its model calls carry it too.");

export const stepOutcomeSchema = z.enum(["ok", "failed", "invalid", "conflict", "rejected"]);
export const changeOutcomeSchema = z.enum(["accepted", "rejected", "conflict", "undone"]);

export const agentEvents = [
  defineEvent("agent_started", "The agent began a turn. It ends with its chat_replied, or with its batch.", {
    turn,
    proactive: z.boolean().describe("The policy started it. It works on a copy, out of sight."),
  }),
  defineEvent("agent_said", "The agent wrote something between its steps.", { turn, text: z.string() }),
  defineEvent("agent_step", "A tool call ended.", {
    turn,
    step: z.int().describe("The model call of the turn that asked for it, from 1."),
    tool: z.string().describe("As the model named it."),
    input: z.string().describe("Its arguments, as the model wrote them."),
    outcome: stepOutcomeSchema.describe(
      "Failed means that the code failed. Invalid means that the call could not be carried out.",
    ),
    result: z.string().describe("What the model was told."),
    durationMs: z.number().describe("Without any wait for approval."),
    path: pathSchema.optional().describe("The file that it read or edited."),
    line: z.int().optional(),
  }),
  defineEvent("agent_planned", "The agent showed a plan, and waits.", { turn, text: z.string() }),
  defineEvent("agent_plan_approved", "The participant approved the plan.", { turn }),
  defineEvent("agent_steered", "The participant sent a message during a turn.", {
    turn,
    message: z.string(),
    text: z.string(),
  }),
  defineEvent("agent_proposed", "The agent has changes to one file.", {
    turn,
    path: pathSchema,
    base: textSchema.nullable().describe("The text that they were made for. Null for a new file."),
    changes: z
      .array(z.object({ id: z.string(), edits: z.array(changeSchema) }))
      .describe(
        "Each can be taken alone. Its edits are [offset, deleted, inserted], applied to the base in order.",
      ),
  }),
  defineEvent(
    "agent_decided",
    "A change was settled. If it was applied or undone, its edits come just before.",
    {
      change: z.string(),
      outcome: changeOutcomeSchema.describe(
        "A conflict means that the participant had changed the same lines, which stay theirs.",
      ),
      automatic: z.boolean().optional().describe("The condition asks for no approval."),
    },
  ),
  defineEvent(
    "hand_in_pressed",
    "In a condition with an agent, Submit or Skip was pressed. That ends its turn.",
    {},
  ),
  defineEvent("agent_undone", "The participant undid a turn.", {
    turn,
    kept: z
      .array(z.string())
      .describe("The changes that stay, because the participant has edited their lines since."),
  }),
] as const;
