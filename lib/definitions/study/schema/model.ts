import { z } from "zod";

export const REASONING_EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

const MAX_PARAMETER_CHARACTERS = 10_000;

/** Request parameters that have a setting of their own. */
const OWN_SETTINGS = new Map([
  ["model", "name"],
  ["temperature", "temperature"],
  ["reasoning_effort", "reasoningEffort"],
  ["max_tokens", "maxTokens"],
  ["max_completion_tokens", "maxCompletionTokens"],
  ["response_format", "structuredOutput"],
]);
export const APIS = ["chat-completions", "responses", "ag-ui"] as const;

/** Request parameters that would change the form of the reply. */
const RESERVED = [
  "messages",
  "stream",
  "stream_options",
  "n",
  "tools",
  "tool_choice",
  "functions",
  "function_call",
];

const extraParametersSchema = z.record(z.string(), z.unknown()).superRefine((parameters, context) => {
  for (const [name, value] of Object.entries(parameters)) {
    const message = parameterProblem(name, value);
    if (message) context.addIssue({ code: "custom", path: [name], message });
  }
});

function parameterProblem(name: string, value: unknown): string | undefined {
  const setting = OWN_SETTINGS.get(name);
  if (setting) return `use the setting "${setting}" instead of "${name}"`;
  if (RESERVED.includes(name)) return `"${name}" cannot be set, because Interject controls it`;
  if (/^(\w*api[_-]?key|authorization)$/i.test(name)) return "API keys belong in the server's environment";
  return isShortJson(value)
    ? undefined
    : `"${name}" must be JSON of at most ${MAX_PARAMETER_CHARACTERS} characters`;
}

/** YAML can also express infinity, and values that contain themselves. */
function isShortJson(value: unknown): boolean {
  try {
    return JSON.stringify(value).length <= MAX_PARAMETER_CHARACTERS && z.json().safeParse(value).success;
  } catch {
    return false;
  }
}

export const modelSchema = z.strictObject({
  name: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe("The model's name at the endpoint. Without one, the server's default model is used."),
  endpoint: z
    .string()
    .min(1)
    .max(500)
    .default("default")
    .describe('"default", "rehearsal", the name of an endpoint set in the environment, or a URL.'),
  api: z
    .enum(APIS)
    .optional()
    .describe(
      "How the endpoint is called: chat-completions by default, OpenAI's Responses API, or AG-UI for your own assistant.",
    ),
  reasoningEffort: z
    .enum(REASONING_EFFORTS)
    .optional()
    .describe('How long the model thinks before it answers. "none" is the fastest.'),
  temperature: z.number().min(0).max(2).optional().describe("Not sent unless set."),
  maxTokens: z.int().positive().optional().describe("Sent as max_tokens."),
  maxCompletionTokens: z.int().positive().optional().describe("Sent as max_completion_tokens."),
  structuredOutput: z.boolean().default(false).describe("Ask for suggestions as JSON under a schema."),
  timeoutSeconds: z.number().positive().max(600).default(60).describe("How long one call may take."),
  prices: z
    .strictObject({
      input: z.number().min(0).describe("For a million tokens of prompts."),
      output: z.number().min(0).describe("For a million tokens of replies."),
    })
    .optional()
    .describe("Gives each attempt a cost in the export."),
  extraParameters: extraParametersSchema
    .optional()
    .describe(
      'Added to every request, such as "top_p: 0.9". They appear in exports, so never put a key here.',
    ),
});
export type ModelSettings = z.output<typeof modelSchema>;
export type NamedModel = ModelSettings & { name: string };

/** What a condition gets if it names no model. */
export type DefaultModel = Pick<NamedModel, "name" | "reasoningEffort">;

/** Reasoning is off, because a suggestion that comes late is a weaker treatment. */
export const BUILT_IN_MODEL: DefaultModel = { name: "gpt-6-luna", reasoningEffort: "none" };

/** The default's reasoning effort goes only with its name, since other models may refuse it. */
export function withDefaultModel<Model extends Partial<DefaultModel> & Pick<ModelSettings, "api">>(
  model: Model,
  fallback = BUILT_IN_MODEL,
): Model & DefaultModel {
  if (model.name !== undefined) return { ...model, name: model.name };
  if (model.api === "ag-ui") return { ...model, name: "ag-ui" };
  const reasoningEffort = model.reasoningEffort ?? fallback.reasoningEffort;
  return { ...model, name: fallback.name, ...(reasoningEffort && { reasoningEffort }) };
}
