import { type ModelSettings, withDefaultModel } from "@/lib/definitions/study/schema/model";
import { type Delivery, deliver } from "@/lib/participant/models/server/deliver";
import type { Endpoint } from "@/lib/participant/models/server/endpoint";
import { openAiProvider } from "@/lib/participant/models/server/openai-provider";
import type { Prompt, ReplyFacts } from "@/lib/participant/models/server/provider";
import { rehearsalProvider } from "./rehearsal-provider";

export { PURPOSE_HEADER } from "@/lib/participant/models/server/openai-provider";

/** Ends a stream from a model that loops. The largest file that can be previewed fits twice. */
const MAX_REPLY_CHARACTERS = 400_000;

export interface ModelRequest extends Omit<Prompt, "stream"> {
  endpoint: Endpoint;
  model: Omit<ModelSettings, "endpoint" | "structuredOutput">;
  /** What the rehearsal model answers. */
  rehearse: () => string;
  /** Given this, the reply is streamed. */
  onText?: (more: string) => void;
  signal?: AbortSignal;
}

export interface ModelReply extends Delivery, ReplyFacts {
  /** All that arrived, whatever the outcome. */
  text: string;
  firstTokenMs: number | null;
}

/** Asks the endpoint's provider, with retries and a time limit. Never throws: every failure is an outcome. */
export async function callModel(request: ModelRequest): Promise<ModelReply> {
  const { endpoint, model, purpose, messages, format, onText } = request;
  const provider =
    endpoint === "rehearsal"
      ? rehearsalProvider(request.rehearse)
      : openAiProvider(endpoint, withDefaultModel(model));
  const prompt = { purpose, messages, format, stream: onText !== undefined };
  const start = performance.now();
  const reply: Omit<ModelReply, keyof Delivery> = {
    text: "",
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
      reply.text += part.text;
      if (!onText) continue;
      reply.firstTokenMs ??= Math.round(performance.now() - start);
      onText(part.text);
      if (reply.text.length > MAX_REPLY_CHARACTERS) return "token_limit";
    }
    return reply.text.trim() === "" ? "empty" : "ok";
  });
  return { ...reply, ...delivery };
}
