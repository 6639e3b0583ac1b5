import { hash, randomUUID } from "node:crypto";
import { PassThrough } from "node:stream";
import type { Message } from "@ag-ui/client";
import { APIConnectionError } from "openai";
import type { PromptMessage, ToolCall } from "../message";
import type { RemoteEndpoint } from "./endpoint";
import { apiErrorOf, asProviderError } from "./failure";
import { PURPOSE_HEADER, type RequestSettings } from "./openai-provider";
import { type Prompt, type Provider, ProviderError, type ReplyPart } from "./provider";

/** A lab's own assistant, at an AG-UI endpoint. Each call is one run of the attempt's thread. */
export function agUiProvider(endpoint: RemoteEndpoint, model: RequestSettings): Provider {
  return {
    async *reply(prompt, signal) {
      const parts = new PassThrough({ objectMode: true });
      const ended = run({ endpoint, model, prompt, signal }, (part) => parts.write(part)).finally(() =>
        parts.end(),
      );
      ended.catch(() => {});
      yield* parts;
      await ended.catch((error: unknown) => Promise.reject(asProviderError(error)));
    },
  };
}

interface Run {
  endpoint: RemoteEndpoint;
  model: RequestSettings;
  prompt: Prompt;
  signal: AbortSignal;
}

async function run({ endpoint, model, prompt, signal }: Run, give: (part: ReplyPart) => void): Promise<void> {
  // Few studies need it, and it is large.
  const { EventType, HttpAgent, transformChunks, verifyEvents } = await import("@ag-ui/client");
  const headers = {
    [PURPOSE_HEADER]: prompt.purpose,
    ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
  };
  const agent = new HttpAgent({
    url: endpoint.url,
    headers,
    fetch: (url, init) => post(url, { ...init, signal }),
  });
  const events = agent.run({
    threadId: prompt.thread ?? randomUUID(),
    runId: randomUUID(),
    messages: prompt.messages.map(wireMessage),
    tools: prompt.tools ?? [],
    context: Object.entries(prompt.context ?? {}).flatMap(([description, value]) =>
      value ? { description, value } : [],
    ),
    forwardedProps: { ...model.extraParameters, purpose: prompt.purpose },
    state: {},
  });
  const calls = new Map<unknown, ToolCall>();
  let [finished, hasText] = [false, false];
  await events.pipe(transformChunks(), verifyEvents()).forEach((event) => {
    const call = calls.get(event.toolCallId);
    switch (event.type) {
      case EventType.TEXT_MESSAGE_START:
        if (hasText) give({ type: "text", text: "\n\n" });
        break;
      case EventType.TEXT_MESSAGE_CONTENT:
        hasText = true;
        give({ type: "text", text: String(event.delta) });
        break;
      case EventType.TOOL_CALL_START:
        calls.set(event.toolCallId, {
          id: String(event.toolCallId),
          name: String(event.toolCallName),
          arguments: "",
        });
        break;
      case EventType.TOOL_CALL_ARGS:
        if (call) call.arguments += String(event.delta);
        break;
      case EventType.TOOL_CALL_RESULT:
        // It was one of the assistant's own tools.
        calls.delete(event.toolCallId);
        break;
      case EventType.RUN_ERROR:
        throw new ProviderError("server_error", String(event.message));
      case EventType.RUN_FINISHED:
        finished = true;
    }
  });
  if (!finished) throw new ProviderError("cut");
  for (const call of calls.values()) give({ type: "call", call });
}

/** Fails as a model's endpoint would, so that the same failures are tried again. */
async function post(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: Error) =>
    Promise.reject(new APIConnectionError({ cause })),
  );
  if (!response.ok) throw apiErrorOf(await response.text(), response.status, response.headers);
  return response;
}

function wireMessage({ role, content, calls, callId = "" }: PromptMessage, index: number): Message {
  // An assistant that keeps the thread merges messages by id, so two that differ must not share one.
  const id = hash("sha256", JSON.stringify([index, role, content, calls, callId])).slice(0, 24);
  if (role === "tool") return { id, role, content, toolCallId: callId };
  if (role !== "assistant" || !calls?.length) return { id, role, content };
  const toolCalls = calls.map(({ id, ...named }) => ({ id, type: "function" as const, function: named }));
  return { id, role, content, toolCalls };
}
