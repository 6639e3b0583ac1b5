import { z } from "zod";
import { randomiseSchema } from "./randomise";
import { actionSchema } from "./suggestion";

export const TRIGGERS = ["idle", "error", "success", "block", "comment", "selection"] as const;

const seconds = z.number().min(0).max(3600);

const weight = z.number().min(0).max(2);

const situationSchema = z.strictObject({
  actions: z
    .array(actionSchema)
    .min(1)
    .default(["notify", "question", "draft"])
    .describe("What it may do besides staying silent: observe, ask, or draft a change."),
  learning: z
    .enum(["adaptive", "frozen"])
    .default("adaptive")
    .describe(
      "Adaptive learns from what this person uses, deletes and ignores. Frozen does not learn, and serves as its control.",
    ),
  interruptionCost: weight
    .default(0.3)
    .describe("The cost of any interruption. The higher it is, the less the assistant says."),
  errorWeight: weight.default(0.6).describe("The benefit of help after a run ended in an error."),
  struggleWeight: weight
    .default(0.4)
    .describe("The benefit of help during much editing or rerunning with little progress."),
  boundaryWeight: weight
    .default(0.4)
    .describe("The benefit of help just after a block, comment or clean run."),
  stallWeight: weight.default(0.4).describe("The benefit of help in a long pause."),
  reconsiderSeconds: seconds
    .min(1)
    .default(10)
    .describe("How soon it reconsiders a pause after deciding to stay silent."),
  exploration: z
    .number()
    .min(0)
    .max(1)
    .default(0.1)
    .describe("The share of its messages that take a seeded random action instead of the best one."),
});
export type SituationSettings = z.output<typeof situationSchema>;

export const suggestionsSchema = z.strictObject({
  policy: z
    .enum(["timer", "situation-aware"])
    .default("timer")
    .describe(
      "A timer speaks at every trigger. The situation-aware policy weighs each one and may stay silent.",
    ),
  count: z.int().min(1).max(10).default(3).describe("Suggestions in a batch."),
  variableCount: z.boolean().default(false).describe('Let the model give fewer, down to "nothing to add".'),
  guidingPrompt: z.boolean().default(true).describe("Send the guiding prompt."),
  triggers: z
    .array(z.enum(TRIGGERS))
    .default(["idle", "error"])
    .describe(
      "A pause, a run with an error, a run without errors, a finished block, a comment written, a selection.",
    ),
  idleSeconds: seconds.min(0.5).default(5).describe("The pause after the last keystroke."),
  cooldownSeconds: seconds
    .min(1)
    .default(20)
    .describe("The wait after a batch, an interaction or a chat message."),
  settleSeconds: seconds
    .min(0.5)
    .default(2)
    .describe("The pause that confirms a finished block, a comment or a selection."),
  backoff: z
    .strictObject({
      factor: z
        .number()
        .min(1)
        .max(10)
        .default(2)
        .describe("Each further ignored batch multiplies the cooldown by this."),
      maxSeconds: seconds.min(1).default(300).describe("The maximum cooldown."),
    })
    .optional()
    .describe("Wait longer while suggestions are ignored."),
  budget: z
    .strictObject({
      count: z
        .int()
        .min(1)
        .max(1000)
        .default(5)
        .describe("The maximum number of batches shown without a request."),
      minutes: z
        .number()
        .positive()
        .max(600)
        .default(10)
        .describe("The length of time that the maximum applies to."),
    })
    .optional()
    .describe("A cap on interruptions, debugging help included."),
  participantControl: z
    .strictObject({
      pause: z.boolean().default(false).describe("Let participants pause suggestions."),
      frequency: z.boolean().default(false).describe("Let participants ask for fewer or more."),
    })
    .prefault({})
    .describe("What participants may change."),
  prefetch: z
    .boolean()
    .default(false)
    .describe("Ask the model early in a pause, and show its answer when the policy says it is due."),
  prefetchAfterSeconds: seconds.min(0.2).default(1).describe("How far into a pause a prefetch starts."),
  situation: situationSchema.prefault({}).describe("Used by the situation-aware policy only."),
  onRequest: z.boolean().default(true).describe("Offer the Suggest button and its shortcut."),
  newBatch: z
    .enum(["replace", "append"])
    .default("replace")
    .describe("What happens to untouched cards when a new batch arrives."),
  expireSeconds: seconds.min(1).default(60).describe("How long an untouched card stays."),
  shadow: z.boolean().default(false).describe("Decide and log, but show nothing."),
  randomise: randomiseSchema
    .optional()
    .describe("At each moment when the policy would speak, let a random draw decide whether it does."),
});
export type SuggestionSettings = z.output<typeof suggestionsSchema>;
