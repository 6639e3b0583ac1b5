import { estimateTokenCount } from "../token-count";

export interface WireRequest {
  model: string;
  messages: { role: string; content: string }[];
  stream?: boolean;
}

/** A reply as an OpenAI-compatible server sends it whole. */
export function completionBody(request: WireRequest, text: string, finishReason = "stop"): object {
  const choice = { index: 0, message: { role: "assistant", content: text }, finish_reason: finishReason };
  return { object: "chat.completion", model: request.model, choices: [choice], usage: usage(request, text) };
}

/** The same reply as server-sent events: a word each, then the reason it ended, then the end. */
export function completionEvents(request: WireRequest, text: string, finishReason = "stop"): string[] {
  const chunk = (fields: object): string =>
    `data: ${JSON.stringify({ object: "chat.completion.chunk", model: request.model, ...fields })}\n\n`;
  return [
    ...text.split(/(?<=\s)(?=\S)/).map((content) => chunk({ choices: [{ index: 0, delta: { content } }] })),
    chunk({ choices: [{ index: 0, delta: {}, finish_reason: finishReason }], usage: usage(request, text) }),
    "data: [DONE]\n\n",
  ];
}

function usage({ messages }: WireRequest, text: string): object {
  return {
    prompt_tokens: estimateTokenCount(...messages.map(({ content }) => content)),
    completion_tokens: estimateTokenCount(text),
  };
}
