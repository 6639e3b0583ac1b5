import type { z } from "zod";
import type { PromptMessage, Reasoning, ToolCall, ToolDefinition } from "../message";
import type { Failure } from "../outcome";

/**
 * Whatever answers a prompt: messages and tools in, a stream of text and tool calls out. Context rules, caps, time limits, retries and
 * logging are the caller's, so they are the same for every provider.
 */
export interface Provider {
  /** Ends normally only if the reply is complete. Otherwise it throws a `ProviderError`, after the parts that came. */
  reply(prompt: Prompt, signal: AbortSignal): AsyncIterable<ReplyPart>;
}

export interface Prompt {
  /** What the reply is for, such as "chat". */
  purpose: string;
  messages: PromptMessage[];
  /** Asks for JSON. A strict schema has no optional fields: use nullable ones. */
  format?: { name: string; schema: z.ZodType };
  tools?: ToolDefinition[];
  /** The same for all of one attempt's calls. It says nothing about who the participant is. */
  thread?: string;
  /** The parts of the work that the messages were built from, for an assistant that writes its own prompts. */
  context?: Record<string, string | undefined>;
  /** Whether the text is wanted as it is written. If not, it may come in one part. */
  stream: boolean;
}

export type ReplyPart =
  | { type: "text"; text: string }
  | { type: "call"; call: ToolCall }
  | { type: "reasoning"; reasoning: Reasoning }
  | ({ type: "facts" } & Partial<ReplyFacts>);

/** What a provider says about its reply. */
export interface ReplyFacts {
  /** The model that answered. */
  model: string | null;
  promptTokens: number | null;
  completionTokens: number | null;
  /** The model spent time on reasoning that is not part of the text. */
  reasoned: boolean;
}

/** The message is in the provider's own words, and is empty if it gave none. */
export class ProviderError extends Error {
  constructor(
    readonly failure: Failure,
    message = "",
    /** Present if another try could help, with the wait that the provider asked for. */
    readonly retry?: { afterMs: number | undefined },
  ) {
    super(message);
  }
}
