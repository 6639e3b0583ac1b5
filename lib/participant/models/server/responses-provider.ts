import type {
  Response as ModelResponse,
  ResponseCreateParamsStreaming,
  ResponseInputItem,
} from "openai/resources/responses/responses";
import { z } from "zod";
import type { PromptMessage } from "../message";
import { connect } from "./connection";
import type { RemoteEndpoint } from "./endpoint";
import { apiErrorOf, asProviderError } from "./failure";
import { PURPOSE_HEADER, type RequestSettings } from "./openai-provider";
import { type Prompt, type Provider, ProviderError, type ReplyPart } from "./provider";

/** OpenAI's Responses API, which its reasoning models need for tools. The provider is asked to store nothing. */
export function responsesProvider(endpoint: RemoteEndpoint, model: RequestSettings): Provider {
  const client = connect(endpoint);
  return {
    async *reply(prompt, signal) {
      try {
        const options = { signal, headers: { [PURPOSE_HEADER]: prompt.purpose } };
        for await (const event of await client.responses.create(requestBody(model, prompt), options)) {
          if (event.type === "response.output_text.delta") yield { type: "text", text: event.delta };
          if (event.type === "error") throw apiErrorOf({ error: event });
          if (
            event.type === "response.completed" ||
            event.type === "response.incomplete" ||
            event.type === "response.failed"
          )
            return yield* lastParts(event.response);
        }
        throw new ProviderError("cut");
      } catch (error) {
        throw asProviderError(error);
      }
    },
  };
}

function requestBody(
  model: RequestSettings,
  { messages, format, tools }: Prompt,
): ResponseCreateParamsStreaming {
  const { reasoningEffort: effort } = model;
  const extra: Partial<ResponseCreateParamsStreaming> = model.extraParameters ?? {};
  // A model that does not reason refuses to be asked for its reasoning.
  const keepsReasoning = tools && effort && effort !== "none";
  return {
    ...extra,
    model: model.name,
    input: messages.flatMap(inputItems),
    tools: tools?.map((tool) => ({ type: "function", strict: false, ...tool })),
    ...(format && {
      text: {
        ...extra.text,
        format: {
          type: "json_schema",
          name: format.name,
          strict: true,
          schema: z.toJSONSchema(format.schema),
        },
      },
    }),
    temperature: model.temperature,
    ...(effort && { reasoning: { ...extra.reasoning, effort } }),
    ...(keepsReasoning && { include: [...(extra.include ?? []), "reasoning.encrypted_content"] }),
    max_output_tokens: model.maxCompletionTokens ?? model.maxTokens,
    store: false,
    stream: true,
  };
}

function inputItems({
  role,
  content,
  calls = [],
  reasoning = [],
  callId = "",
}: PromptMessage): ResponseInputItem[] {
  if (role === "tool") return [{ type: "function_call_output", call_id: callId, output: content }];
  return [
    ...reasoning.map(
      ({ id, encrypted }): ResponseInputItem => ({
        type: "reasoning",
        id,
        summary: [],
        encrypted_content: encrypted,
      }),
    ),
    ...(content ? [{ role, content }] : []),
    ...calls.map(({ id, ...call }): ResponseInputItem => ({ type: "function_call", call_id: id, ...call })),
  ];
}

function* lastParts({
  model,
  usage,
  status,
  error,
  incomplete_details: cutShort,
  output,
}: ModelResponse): Iterable<ReplyPart> {
  yield {
    type: "facts",
    model,
    promptTokens: usage?.input_tokens,
    completionTokens: usage?.output_tokens,
    reasoned: Boolean(usage?.output_tokens_details?.reasoning_tokens),
  };
  if (status === "failed") throw apiErrorOf({ error });
  if (status === "incomplete")
    throw new ProviderError(cutShort?.reason === "content_filter" ? "refused" : "token_limit");
  for (const item of output) {
    const refusal = item.type === "message" && item.content.find((part) => part.type === "refusal");
    if (refusal) throw new ProviderError("refused", refusal.refusal);
    if (item.type === "function_call")
      yield { type: "call", call: { id: item.call_id, name: item.name, arguments: item.arguments } };
    if (item.type === "reasoning" && item.encrypted_content)
      yield { type: "reasoning", reasoning: { id: item.id, encrypted: item.encrypted_content } };
  }
}
