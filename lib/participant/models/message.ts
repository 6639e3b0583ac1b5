export interface ToolCall {
  id: string;
  name: string;
  /** JSON, as the model wrote it. */
  arguments: string;
}

/** One message of a prompt, as it is sent to a model. */
export interface PromptMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** In an assistant's message: the tools that it calls, and its encrypted reasoning, which must come back with them. */
  calls?: ToolCall[];
  reasoning?: Reasoning[];
  /** In a tool's message: the call that it answers. */
  callId?: string;
}

export interface Reasoning {
  id: string;
  encrypted: string;
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

/** What the rehearsal model answers. */
export type Rehearsed = string | { text: string; calls: ToolCall[] };
