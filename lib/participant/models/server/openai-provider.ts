import { APIError } from "openai";
import { z } from "zod";
import type { NamedModel } from "@/lib/definitions/study/schema/model";
import type { PromptMessage } from "../message";
import { connect } from "./connection";
import type { RemoteEndpoint } from "./endpoint";
import { asProviderError } from "./failure";
import type { Prompt, Provider } from "./provider";
import { readCompletion } from "./read-completion";

export const PURPOSE_HEADER = "x-interject-purpose";

export type RequestSettings = Omit<NamedModel, "endpoint" | "structuredOutput" | "timeoutSeconds">;

/** The models, by URL and name, that have streamed only once `stream_options` was left out. */
const refusingStreamOptions = new Set<string>();

/** Any server that speaks OpenAI's Chat Completions API. */
export function openAiProvider(endpoint: RemoteEndpoint, model: RequestSettings): Provider {
  const client = connect(endpoint);
  const id = `${endpoint.url} ${model.name}`;

  async function send(prompt: Prompt, signal: AbortSignal): Promise<Response> {
    const post = (more: object): Promise<Response> =>
      client
        .post("/chat/completions", {
          body: { ...requestBody(model, prompt), ...more },
          headers: { [PURPOSE_HEADER]: prompt.purpose },
          signal,
        })
        .asResponse();
    if (!prompt.stream) return post({});
    if (refusingStreamOptions.has(id)) return post({ stream: true });
    try {
      return await post({ stream: true, stream_options: { include_usage: true } });
    } catch (error) {
      if (!mayRefuseStreamOptions(error)) throw error;
      // It only asks for token counts, so the reply is the same without it.
      const response = await post({ stream: true });
      refusingStreamOptions.add(id);
      return response;
    }
  }

  return {
    async *reply(prompt, signal) {
      const tokenLimit = model.maxCompletionTokens ?? model.maxTokens;
      try {
        yield* readCompletion(await send(prompt, signal), { stream: prompt.stream, tokenLimit });
      } catch (error) {
        throw asProviderError(error);
      }
    },
  };
}

/** A setting that is undefined is not sent. */
function requestBody(model: RequestSettings, { messages, format, tools }: Prompt): object {
  return {
    ...model.extraParameters,
    model: model.name,
    messages: messages.map(wireMessage),
    tools: tools?.map((tool) => ({ type: "function", function: tool })),
    temperature: model.temperature,
    reasoning_effort: model.reasoningEffort,
    max_tokens: model.maxTokens,
    max_completion_tokens: model.maxCompletionTokens,
    response_format: format && {
      type: "json_schema",
      json_schema: { name: format.name, strict: true, schema: z.toJSONSchema(format.schema) },
    },
  };
}

function wireMessage({ role, content, calls, callId }: PromptMessage): object {
  const toolCalls = calls?.map(({ id, name, arguments: input }) => ({
    id,
    type: "function",
    function: { name, arguments: input },
  }));
  return { role, content, tool_calls: toolCalls?.length ? toolCalls : undefined, tool_call_id: callId };
}

/** A 422 need not say which field it means. */
function mayRefuseStreamOptions(error: unknown): boolean {
  return (
    error instanceof APIError && (error.status === 422 || /stream_options|include_usage/.test(error.message))
  );
}
