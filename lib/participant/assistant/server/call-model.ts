import { type ModelSettings, withDefaultModel } from "@/lib/definitions/study/schema/model";
import type { Reasoning, Rehearsed, ToolCall } from "@/lib/participant/models/message";
import { agUiProvider } from "@/lib/participant/models/server/ag-ui-provider";
import { type Delivery, deliver } from "@/lib/participant/models/server/deliver";
import type { Endpoint } from "@/lib/participant/models/server/endpoint";
import { openAiProvider } from "@/lib/participant/models/server/openai-provider";
import type { Prompt, ReplyFacts } from "@/lib/participant/models/server/provider";
import { responsesProvider } from "@/lib/participant/models/server/responses-provider";
import { rehearsalProvider } from "./rehearsal-provider";

export { PURPOSE_HEADER } from "@/lib/participant/models/server/openai-provider";

/** Ends a stream from a model that loops. The largest file that can be previewed fits twice. */
const MAX_REPLY_CHARACTERS = 400_000;

const PROVIDERS = { "chat-completions": openAiProvider, responses: responsesProvider, "ag-ui": agUiProvider };

export interface ModelRequest extends Omit<Prompt, "stream"> {
  endpoint: Endpoint;
  model: Omit<ModelSettings, "endpoint" | "structuredOutput">;
  /** What the rehearsal model answers. */
  rehearse: () => Rehearsed;
  /** Given this, the reply is streamed. */
  onText?: (more: string) => void;
  signal?: AbortSignal;
}

export interface ModelReply extends Delivery, ReplyFacts {
  /** All that arrived, whatever the outcome. */
  text: string;
  calls: ToolCall[];
  reasoning: Reasoning[];
  firstTokenMs: number | null;
}

/** Asks the endpoint's provider, with retries and a time limit. Never throws: every failure is an outcome. */
export async function callModel(request: ModelRequest): Promise<ModelReply> {
  const { endpoint, model, purpose, messages, format, tools, thread, context, onText } = request;
  const provider =
    endpoint === "rehearsal"
      ? rehearsalProvider(request.rehearse)
      : PROVIDERS[model.api ?? "chat-completions"](endpoint, withDefaultModel(model));
  const prompt = { purpose, messages, format, tools, thread, context, stream: onText !== undefined };
  const start = performance.now();
  const reply: Omit<ModelReply, keyof Delivery> = {
    text: "",
    calls: [],
    reasoning: [],
    model: null,
    promptTokens: null,
    completionTokens: null,
    reasoned: false,
    firstTokenMs: null,
  };

  const options = {
    timeoutSeconds: model.timeoutSeconds,
    key: endpoint === "rehearsal" ? undefined : endpoint.key,
    signal: request.signal,
    mayRetry: () => reply.text === "",
  };
  const delivery = await deliver(options, async (signal) => {
    for await (const part of provider.reply(prompt, signal)) {
      if (part.type === "facts") {
        reply.model = part.model ?? reply.model;
        reply.promptTokens = part.promptTokens ?? reply.promptTokens;
        reply.completionTokens = part.completionTokens ?? reply.completionTokens;
        reply.reasoned ||= part.reasoned ?? false;
        continue;
      }
      if (part.type === "reasoning") reply.reasoning.push(part.reasoning);
      // A reply to a call needs an id to refer to it by.
      if (part.type === "call" && tools)
        reply.calls.push({
          ...part.call,
          id: part.call.id || `call_${messages.length}_${reply.calls.length}`,
        });
      if (part.type !== "text") continue;
      reply.text += part.text;
      if (!onText) continue;
      reply.firstTokenMs ??= Math.round(performance.now() - start);
      onText(part.text);
      if (reply.text.length > MAX_REPLY_CHARACTERS) return "token_limit";
    }
    return reply.text.trim() === "" && reply.calls.length === 0 ? "empty" : "ok";
  });
  return { ...reply, ...delivery };
}
